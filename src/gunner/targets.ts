import { atan2 } from "../math/elementary.ts";
import { headingOf } from "../math/quat.ts";
import { norm, toDegrees, toRadians, wrapAngle } from "../math/scalar.ts";
import { addScaled, subtract, vec3 } from "../math/vec3.ts";
import type { GunnerContext } from "./context.ts";

/** An enemy, and a rough guess at the seconds until a shell could reach it. */
export type Prospect = { tank: number; soonest: number };

/** Metres beyond the least range that the first look covers. */
const FIRST_LOOK = 128;
/** Seconds counted against an enemy that will be out of range by the shot after: about a turn to another. */
const FLEETING = 1;

const offset = vec3();
const velocity = vec3();
const later = vec3();
const nearby: number[] = [];

/** Whether the tank that `mayEngage` last looked at is in range `seconds` from now. It leaves the way there in `later`. */
function isInRange({ gun, settings }: GunnerContext, seconds: number): boolean {
  addScaled(later, offset, subtract(later, velocity, gun.inheritedVelocity), seconds);
  const range = norm(later.x, later.z);
  return range >= settings.minRange && range <= (settings.maxRange ?? Infinity);
}

/** Whether a tank is a living enemy that is in range `foresight` seconds from now, if both hold their velocities. */
export function mayEngage(context: GunnerContext, tank: number, foresight: number): boolean {
  const { tanks } = context.field;
  if (tanks.team(tank) === tanks.team(context.gun.tank) || !tanks.isAlive(tank)) return false;
  subtract(offset, tanks.position(tank, offset), context.gun.pivot);
  tanks.velocity(tank, velocity);
  return isInRange(context, foresight);
}

/** The `wanted` enemies that could be hit soonest, in that order, among those that could be within `toBeat` seconds. */
export function rankEnemies(
  context: GunnerContext,
  wanted: number,
  toBeat: number,
  reloadLeft: number,
  foresight: number,
): Prospect[] {
  const { field, gun, settings } = context;
  const { tanks } = field;
  const barrelBearing = headingOf(gun.rotation) + toRadians(gun.yaw);
  // Nothing further off than this could be hit in time.
  const inTime = (toBeat - reloadLeft) * (settings.speed + tanks.topSpeed);
  const drift = 2 * tanks.topSpeed * foresight;
  const limit = Math.min((settings.maxRange ?? Infinity) + drift, field.scenery.size, inTime);
  if (limit < settings.minRange - drift) return [];
  for (let reach = settings.minRange + FIRST_LOOK; ; reach *= 2) {
    const best: Prospect[] = [];
    let worst = toBeat;
    for (const tank of tanks.near(gun.pivot.x, gun.pivot.z, Math.min(reach, limit), nearby)) {
      if (!mayEngage(context, tank, foresight)) continue;
      const range = norm(later.x, later.z);
      const flight =
        range / Math.max(settings.speed - (velocity.x * later.x + velocity.z * later.z) / (range || 1), 1e-3);
      if (reloadLeft + flight > worst) continue;
      const turning = toDegrees(Math.abs(wrapAngle(atan2(later.x, later.z) - barrelBearing))) / gun.turnRate;
      const fleeting = foresight > 0 && !isInRange(context, foresight + settings.reload);
      const soonest = Math.max(turning, reloadLeft) + flight + (fleeting ? FLEETING : 0);
      if (soonest > worst) continue;
      let place = best.length;
      for (; place > 0 && (best[place - 1].soonest - soonest || best[place - 1].tank - tank) > 0; place--)
        best[place] = best[place - 1];
      best[place] = { tank, soonest };
      if (best.length > wanted) best.pop();
      if (best.length === wanted) worst = best[wanted - 1].soonest;
    }
    if (reach >= limit || worst <= reloadLeft + reach / (settings.speed + tanks.topSpeed)) return best;
  }
}
