import { length, scale, set, type Vec3 } from "../math/vec3.ts";

/**
 * A square height map centred on the origin, for physics and drawing alike.
 * Each cell is two triangles that share the diagonal from its (+x, −z) corner to its (−x, +z) corner, as Havok's are.
 */
export type Terrain = {
  /** Metres along a side. */
  size: number;
  /** Cells along a side; there is one more sample. Flat ground is a single cell. */
  cells: number;
  /** Metres, at `[x * (cells + 1) + z]`, from the (−x, −z) corner. */
  heights: Float32Array;
  /** The heights before any crater. */
  pristine: Float32Array;
  lowest: number;
  highest: number;
  /** The most that the ground rises in a level metre, in any direction, and the most that craters add to that. */
  steepest: number;
  craterSlope: number;
};

export function sampleTerrain(size: number, cells: number, height: (x: number, z: number) => number): Terrain {
  const samples = cells + 1;
  const heights = new Float32Array(samples * samples).map((_, index) =>
    height((Math.floor(index / samples) / cells - 0.5) * size, ((index % samples) / cells - 0.5) * size),
  );
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  const highest = heights.reduce((a, b) => Math.max(a, b));
  let step = 0;
  for (const [index, here] of heights.entries()) {
    if (index % samples > 0) step = Math.max(step, Math.abs(here - heights[index - 1]));
    if (index >= samples) step = Math.max(step, Math.abs(here - heights[index - samples]));
  }
  return {
    size,
    cells,
    heights,
    pristine: heights.slice(),
    craterSlope: 0,
    lowest,
    highest,
    steepest: (Math.SQRT2 * step * cells) / size,
  };
}

export function isLevel(terrain: Terrain): boolean {
  return terrain.cells === 1;
}

export function isOnMap(terrain: Terrain, x: number, z: number): boolean {
  return Math.abs(x) <= terrain.size / 2 && Math.abs(z) <= terrain.size / 2;
}

/** The ground's height; beyond the map, that of its edge. */
export function heightAt(terrain: Terrain, x: number, z: number): number {
  if (isLevel(terrain)) return terrain.lowest;
  const { size, cells, heights } = terrain;
  const perMetre = cells / size;
  const gridX = Math.min(Math.max(x * perMetre + cells / 2, 0), cells);
  const gridZ = Math.min(Math.max(z * perMetre + cells / 2, 0), cells);
  const cellX = Math.min(gridX | 0, cells - 1);
  const cellZ = Math.min(gridZ | 0, cells - 1);
  const u = gridX - cellX;
  const v = gridZ - cellZ;
  const near = cellX * (cells + 1) + cellZ;
  const alongX = heights[near + cells + 1];
  const alongZ = heights[near + 1];
  return u + v <= 1
    ? heights[near] * (1 - u - v) + alongX * u + alongZ * v
    : heights[near + cells + 2] * (u + v - 1) + alongX * (1 - v) + alongZ * (1 - u);
}

/** The ground's unit normal, averaged over `reach` metres each way. */
export function normalAt(out: Vec3, terrain: Terrain, x: number, z: number, reach: number): Vec3 {
  const fallX = heightAt(terrain, x - reach, z) - heightAt(terrain, x + reach, z);
  const fallZ = heightAt(terrain, x, z - reach) - heightAt(terrain, x, z + reach);
  set(out, fallX, 2 * reach, fallZ);
  return scale(out, out, 1 / length(out));
}
