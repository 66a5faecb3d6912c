import { clamp, norm } from "../../math/scalar.ts";
import { heightAt, type Terrain } from "../../terrain/terrain.ts";
import type { Rect } from "./geometry.ts";

/** Heights in metres. */
export type Range = { low: number; high: number };

/** The most height samples that are read for one rectangle. A larger one is judged by the steepest slope alone. */
const MOST_SAMPLES = 400;

/** Bounds on the ground's height within a rectangle. They tighten as the rectangle shrinks. */
export function groundRange(terrain: Terrain, { minX, maxX, minZ, maxZ }: Rect): Range {
  const { size, cells, heights, lowest, highest, steepest } = terrain;
  const middle = heightAt(terrain, (minX + maxX) / 2, (minZ + maxZ) / 2);
  const rise = (steepest * norm(maxX - minX, maxZ - minZ)) / 2;
  const line = (metres: number): number => clamp(metres / size + 0.5, 0, 1) * cells;
  const [firstX, lastX] = [Math.floor(line(minX)), Math.ceil(line(maxX))];
  const [firstZ, lastZ] = [Math.floor(line(minZ)), Math.ceil(line(maxZ))];
  let [low, high] = [lowest, highest];
  if ((lastX - firstX + 1) * (lastZ - firstZ + 1) <= MOST_SAMPLES) {
    [low, high] = [Infinity, -Infinity];
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) {
        low = Math.min(low, heights[x * (cells + 1) + z]);
        high = Math.max(high, heights[x * (cells + 1) + z]);
      }
    }
  }
  return { low: Math.max(low, middle - rise), high: Math.min(high, middle + rise) };
}
