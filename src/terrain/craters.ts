import { clamp, norm } from "../math/scalar.ts";
import type { Terrain } from "./terrain.ts";

/** Metres. */
export type Crater = { x: number; z: number; radius: number; depth: number };

/** The samples that a crater may have changed, by index along x and z, both ends included. */
export type Patch = { firstX: number; lastX: number; firstZ: number; lastZ: number };

function patchOf({ size, cells }: Terrain, { x, z, radius }: Crater): Patch {
  const line = (metres: number): number => clamp(Math.round((metres / size + 0.5) * cells), 0, cells);
  return { firstX: line(x - radius), lastX: line(x + radius), firstZ: line(z - radius), lastZ: line(z + radius) };
}

/**
 * Digs a bowl. It is measured from the ground as it first was, so craters on one spot never dig a pit that would
 * trap a tank, and their order does not matter.
 */
export function digCrater(terrain: Terrain, crater: Crater): Patch {
  const { size, cells, heights, pristine } = terrain;
  const { x, z, radius, depth } = crater;
  const patch = patchOf(terrain, crater);
  for (let alongX = patch.firstX; alongX <= patch.lastX; alongX++) {
    for (let alongZ = patch.firstZ; alongZ <= patch.lastZ; alongZ++) {
      const out = Math.min(1, norm((alongX / cells - 0.5) * size - x, (alongZ / cells - 0.5) * size - z) / radius);
      const index = alongX * (cells + 1) + alongZ;
      heights[index] = Math.min(heights[index], pristine[index] - depth * (1 - out * out) * (1 - out * out));
      terrain.lowest = Math.min(terrain.lowest, heights[index]);
    }
  }
  terrain.craterSlope = Math.max(terrain.craterSlope, (2.2 * depth) / radius);
  return patch;
}

/**
 * Takes craters away, and leaves the heights as if only those that are `kept` had ever been dug.
 * `lowest` and `craterSlope` stay as they are, and so remain safe bounds.
 */
export function fillCraters(terrain: Terrain, filled: readonly Crater[], kept: readonly Crater[]): Patch[] {
  const { cells, heights, pristine } = terrain;
  const patches = filled.map((crater) => patchOf(terrain, crater));
  const all: Patch = { firstX: cells, lastX: 0, firstZ: cells, lastZ: 0 };
  for (const { firstX, lastX, firstZ, lastZ } of patches) {
    for (let row = firstX * (cells + 1); row <= lastX * (cells + 1); row += cells + 1)
      heights.set(pristine.subarray(row + firstZ, row + lastZ + 1), row + firstZ);
    all.firstX = Math.min(all.firstX, firstX);
    all.lastX = Math.max(all.lastX, lastX);
    all.firstZ = Math.min(all.firstZ, firstZ);
    all.lastZ = Math.max(all.lastZ, lastZ);
  }
  // Digging a crater twice changes nothing, so it does no harm that some of these were untouched.
  for (const crater of kept) {
    const { firstX, lastX, firstZ, lastZ } = patchOf(terrain, crater);
    if (firstX <= all.lastX && lastX >= all.firstX && firstZ <= all.lastZ && lastZ >= all.firstZ)
      digCrater(terrain, crater);
  }
  return patches;
}
