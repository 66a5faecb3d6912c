import type { Path } from "../../ballistics/index.ts";
import type { GunnerContext } from "../../gunner/context.ts";
import { norm } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";

/** Seconds of an enemy's path that the range can snap to, and the step that they are searched in. */
export const SNAP_SECONDS = 5;
const SNAP_STEP = 0.05;
/** Seen from behind the gun, a small move of the pointer is a large one in range, so range counts for this much less. */
const RANGE_WEIGHT = 0.35;

/** `off` is how far the pointer is from the path, in weighted metres, and `range` the path's range at that place. */
export type AimAssist = { tank: number; path: Path; off: number; range: number };

const point = vec3();
const nearby: number[] = [];

/** An enemy's path over the ground, if it goes on as it is going. */
function pathOf({ field }: GunnerContext<number>, tank: number): Path {
  const path = extrapolate(field.forecaster(tank).track);
  return (time, out) => {
    path(time, out).y = (field.ground?.groundAt(out.x, out.z) ?? 0) + field.shape(tank).half.y;
    return out;
  };
}

/** The enemy whose path passes nearest a spot, which is given by its unit bearing and its range from the gun. */
export function nearestPath(
  context: GunnerContext<number>,
  wayX: number,
  wayZ: number,
  range: number,
): AimAssist | undefined {
  const { field, mount } = context;
  let best: AimAssist | undefined;
  for (const tank of field.near(mount.pivot.x + wayX * range, mount.pivot.z + wayZ * range, 150, nearby)) {
    if (field.side(tank) !== "enemy") continue;
    const path = pathOf(context, tank);
    for (let time = 0; time <= SNAP_SECONDS; time += SNAP_STEP) {
      path(time, point);
      const x = point.x - mount.pivot.x;
      const z = point.z - mount.pivot.z;
      const along = x * wayX + z * wayZ;
      const off = along > 0 ? norm(x * wayZ - z * wayX, (along - range) * RANGE_WEIGHT) : Infinity;
      if (off < (best?.off ?? Infinity)) best = { tank, path, off, range: along };
    }
  }
  return best;
}
