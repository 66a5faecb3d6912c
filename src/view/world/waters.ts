import type { Impact } from "../../protocol/events.ts";
import { type Scene, WATER_LEVEL, type Water } from "../../protocol/scene.ts";

/** Whether a spot is in the rectangle of some water, or within `margin` metres of one. */
export function isInWater(waters: Water[], x: number, z: number, margin = 0): boolean {
  return waters.some(
    ({ center, size }) =>
      Math.abs(x - center[0]) < size[0] / 2 + margin && Math.abs(z - center[1]) < size[1] / 2 + margin,
  );
}

export function isSplash({ waters }: Scene, { struck, point }: Impact): boolean {
  return struck === "ground" && point.y < WATER_LEVEL + 0.3 && isInWater(waters, point.x, point.z, 4);
}
