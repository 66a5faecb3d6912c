import { clamp, norm } from "../math/scalar.ts";
import type { Terrain } from "./terrain.ts";

/** Metres. */
export type Crater = { x: number; z: number; radius: number; depth: number };

/** The samples that a crater may have changed, by index along x and z, both ends included. */
export type Patch = { firstX: number; lastX: number; firstZ: number; lastZ: number };

/**
 * Digs a bowl. It is measured from the ground as it first was, so craters on one spot never dig a pit that would
 * trap a tank, and their order does not matter.
 */
export function digCrater(terrain: Terrain, { x, z, radius, depth }: Crater): Patch {
  const { size, cells, heights, pristine } = terrain;
  const line = (metres: number): number => clamp(Math.round((metres / size + 0.5) * cells), 0, cells);
  const patch = {
    firstX: line(x - radius),
    lastX: line(x + radius),
    firstZ: line(z - radius),
    lastZ: line(z + radius),
  };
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
