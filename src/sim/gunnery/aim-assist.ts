import type { Path } from "../../ballistics/index.ts";
import type { GunnerContext } from "../../gunner/context.ts";
import { norm } from "../../math/scalar.ts";
import { addScaled, dot, length, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";
import type { TankBattlefield } from "./tank-battlefield.ts";

export type SightContext = GunnerContext & { field: TankBattlefield };

/** Seconds of an enemy's path that the range can snap to, and the step that they are searched in. */
export const SNAP_SECONDS = 5;
const SNAP_STEP = 0.05;
/** The same for a flyer, which is faster, and whose path gives the whole aim. */
const AIR_STEP = 0.025;
/** Seen from behind the gun, a small move of the pointer is a large one in range, so range counts for this much less. */
const RANGE_WEIGHT = 0.35;

/** `off` is how far the pointer is from the path, in weighted metres, and `range` the path's range at that place. */
export type AimAssist = { tank: number; path: Path; off: number; range: number };

/** `off` is the metres between the pointer's ray and the path, `point` the path's nearest, and `depth` how far along the ray that is. */
export type RayAssist = { tank: number; path: Path; off: number; point: Vec3; depth: number };

/** Metres from the gun within which enemies near the ray are looked for. */
const SEARCHED = 400;

const point = vec3();
const nearby: number[] = [];

/** An enemy's path if it goes on as it is going: over the ground, or for a flyer at its present rate of climb. */
function pathOf({ field }: SightContext, tank: number): Path {
  const { track } = field.forecaster(tank);
  const path = extrapolate(track);
  const [height, climb] = track.grounded ? [-Infinity, 0] : [track.position.y, track.velocity.y];
  return (time, out) => {
    path(time, out);
    out.y = Math.max((field.ground?.groundAt(out.x, out.z) ?? 0) + field.shape(tank).half.y, height + climb * time);
    return out;
  };
}

/** The enemy on the ground whose path passes nearest a spot, which is given by its unit bearing and its range from the gun. */
export function nearestPath(context: SightContext, wayX: number, wayZ: number, range: number): AimAssist | undefined {
  const { field, mount } = context;
  let best: AimAssist | undefined;
  for (const tank of field.near(mount.pivot.x + wayX * range, mount.pivot.z + wayZ * range, 150, nearby, "enemies")) {
    if (field.side(tank) !== "enemy" || !field.isGrounded(tank)) continue;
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

/** Of the enemies that `qualify`, the one whose path passes nearest the pointer's ray. */
export function nearestToRay(
  context: SightContext,
  { from, way }: NonNullable<Command["ray"]>,
  qualifies: (tank: number) => boolean,
): RayAssist | undefined {
  const { field, mount } = context;
  let best: RayAssist | undefined;
  for (const tank of field.near(mount.pivot.x, mount.pivot.z, SEARCHED, nearby, "enemies")) {
    if (field.side(tank) !== "enemy" || !qualifies(tank)) continue;
    const path = pathOf(context, tank);
    for (let time = 0; time <= SNAP_SECONDS; time += AIR_STEP) {
      const depth = dot(subtract(point, path(time, point), from), way);
      const off = depth > 0 ? length(addScaled(point, point, way, -depth)) : Infinity;
      if (off < (best?.off ?? Infinity)) best = { tank, path, off, point: path(time, vec3()), depth };
    }
  }
  return best;
}
