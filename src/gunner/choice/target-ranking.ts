import { limitPassed, yawTravel } from "../../ballistics/mount/limits.ts";
import { atan2 } from "../../math/elementary.ts";
import { unrotate } from "../../math/quat.ts";
import { toDegrees } from "../../math/scalar.ts";
import { addScaled, dot, length, subtract, vec3 } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";
import { isDoomed } from "../engagement.ts";

/** An enemy, and a rough guess at the seconds until a shell could reach it. `x` and `z` settle a tie. */
export type Prospect<Unit> = { unit: Unit; soonest: number; x: number; z: number };

/** Metres beyond the least range that the first look covers. */
const FIRST_LOOK = 128;
/** Seconds counted against an enemy that will be out of range by the shot after: about a turn to another. */
const FLEETING = 1;
/** Seconds counted against one that is outside the turret's arc, or doomed already. It then comes after all others. */
const LAST_RESORT = 1e6;

const offset = vec3();
const velocity = vec3();
const later = vec3();
const bearing = { yaw: 0, elevation: 0 };
const nearby: unknown[] = [];

/** Whether the unit that `mayEngage` last looked at is in range `seconds` from now. It leaves the way there in `later`. */
function isInRange<Unit>({ mount, tactics }: GunnerContext<Unit>, seconds: number): boolean {
  const range = length(addScaled(later, offset, subtract(later, velocity, mount.velocity), seconds));
  return range >= tactics.minRange && range <= (tactics.maxRange ?? Infinity);
}

/** Whether a unit is an enemy that is in range `foresight` seconds from now, if both hold their velocities. */
export function mayEngage<Unit>(context: GunnerContext<Unit>, unit: Unit, foresight: number): boolean {
  const { field, mount } = context;
  if (field.side(unit) !== "enemy") return false;
  subtract(offset, field.position(unit, offset), mount.pivot);
  field.velocity(unit, velocity);
  return isInRange(context, foresight);
}

/** A tie is settled by place, so that the order in which a game lists its units decides nothing. */
function comesAfter<Unit>(a: Prospect<Unit>, b: Prospect<Unit>): boolean {
  return (a.soonest - b.soonest || a.x - b.x || a.z - b.z) > 0;
}

/** The `wanted` enemies that could be hit soonest, in that order, among those that could be within `toBeat` seconds. */
export function rankEnemies<Unit>(
  context: GunnerContext<Unit>,
  wanted: number,
  toBeat: number,
  reloadLeft: number,
  foresight: number,
): Prospect<Unit>[] {
  const { field, mount, turret, tactics, solverInput } = context;
  const { speed } = solverInput;
  const { yawLimits } = tactics;
  const drift = (field.topSpeed + length(mount.velocity)) * foresight;
  // Nothing further off than this could be hit in time.
  const inTime = (toBeat - reloadLeft) * (speed + field.topSpeed);
  const limit = Math.min(Math.min(tactics.maxRange ?? Infinity, inTime) + drift, field.extent);
  if (inTime < tactics.minRange) return [];
  for (let reach = tactics.minRange + FIRST_LOOK; ; reach *= 2) {
    const best: Prospect<Unit>[] = [];
    let worst = toBeat;
    for (const unit of field.near(mount.pivot.x, mount.pivot.z, Math.min(reach, limit), nearby as Unit[])) {
      if (!mayEngage(context, unit, foresight)) continue;
      const range = length(later);
      const flight = range / Math.max(speed - dot(velocity, later) / (range || 1), speed / 10);
      if (reloadLeft + flight > worst) continue;
      unrotate(later, mount.rotation, later);
      bearing.yaw = toDegrees(atan2(later.x, later.z));
      const turning = Math.abs(yawTravel(turret.yaw, bearing.yaw, yawLimits)) / tactics.turnRate;
      const fleeting = foresight > 0 && !isInRange(context, foresight + tactics.reload);
      const hopeless = (yawLimits && limitPassed(bearing, { yawLimits })) || isDoomed(context, unit);
      const soonest = Math.max(turning, reloadLeft) + flight + (fleeting ? FLEETING : 0) + (hopeless ? LAST_RESORT : 0);
      if (soonest > worst) continue;
      const prospect = { unit, soonest, x: offset.x, z: offset.z };
      let place = best.length;
      for (; place > 0 && comesAfter(best[place - 1], prospect); place--) best[place] = best[place - 1];
      best[place] = prospect;
      if (best.length > wanted) best.pop();
      if (best.length === wanted) worst = best[wanted - 1].soonest;
    }
    if (reach >= limit || worst <= reloadLeft + (reach - drift) / (speed + field.topSpeed)) return best;
  }
}
