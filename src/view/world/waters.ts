import type { Impact } from "../../protocol/events.ts";
import { isInWater, type Scene, WATER_LEVEL, type Water } from "../../protocol/scene.ts";

/** Metres from a spot to the nearest water along x or z, whichever is more; less than 0 in it. */
export function metresFromWater(waters: Water[], x: number, z: number): number {
  let least = Infinity;
  for (const { center, size } of waters)
    least = Math.min(least, Math.max(Math.abs(x - center[0]) - size[0] / 2, Math.abs(z - center[1]) - size[1] / 2));
  return least;
}

export function isSplash({ waters }: Scene, { struck, point }: Impact): boolean {
  return struck === "ground" && point.y < WATER_LEVEL + 0.3 && isInWater(waters, point);
}

/** Metres beyond the map within which the rising country closes off water that runs out of it. */
const OUTFLOW = 90;

/** The waters as they are drawn: one that meets the map's edge runs on past it. */
export function drawnWaters({ waters, terrain }: Scene): Water[] {
  const edge = terrain.size / 2;
  return waters.map(({ center, size }) => {
    const [[left, right], [near, far]] = [0, 1].map((axis) =>
      [-1, 1].map((side) => {
        const reach = side * center[axis] + size[axis] / 2;
        return side * (reach < edge - 1 ? reach : edge + OUTFLOW);
      }),
    );
    return { center: [(left + right) / 2, (near + far) / 2], size: [right - left, far - near] };
  });
}
