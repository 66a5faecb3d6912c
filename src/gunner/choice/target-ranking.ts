import { limitPassed, yawTravel } from "../../ballistics/mount/limits.ts";
import { atan2 } from "../../math/elementary.ts";
import { unrotate } from "../../math/quat.ts";
import { toDegrees } from "../../math/scalar.ts";
import { addScaled, dot, length, subtract, vec3 } from "../../math/vec3.ts";
import { Urgency } from "../battlefield.ts";
import type { GunnerContext } from "../context.ts";
import { isDoomed } from "../engagement.ts";
import type { Worth } from "./priority.ts";

/** How good a target is: first by urgency, then by the gunner's priority, and then by the seconds until it is hit. */
export type Standing = { urgency: number; worth: number; seconds: number };

/** An enemy, whose `seconds` are a rough guess. `x` and `z` settle a tie. */
export type Prospect = Standing & { unit: number; x: number; z: number };

/** Any enemy is better than this. */
export const NOTHING: Readonly<Standing> = { urgency: -Infinity, worth: -Infinity, seconds: Infinity };

/** Metres beyond the least range that the first look covers. Each doubles the last, until one covers the second figure. */
const FIRST_LOOK = 128;
const LAST_LOOK = 2000;
/** This many enemies are looked at in the order of their worth, which usually settles the matter. */
const SORTED = 16;
/** Seconds counted against an enemy that will be out of range by the shot after: about a turn to another. */
const FLEETING = 1;

const offset = /* @__PURE__ */ vec3();
const velocity = /* @__PURE__ */ vec3();
const later = /* @__PURE__ */ vec3();
const bearing = { yaw: 0, elevation: 0 };
const nearby: number[] = [];
const worths: number[] = [];

/** Above 0 if the first is the better. Two infinities differ by NaN, which counts as a tie. */
export function compare(a: Standing, b: Standing): number {
  return a.urgency - b.urgency || a.worth - b.worth || b.seconds - a.seconds || 0;
}

/** Whether the unit that `mayEngage` last looked at is in range `seconds` from now. It leaves the way there in `later`. */
function isInRange({ mount, tactics }: GunnerContext, seconds: number): boolean {
  const range = length(addScaled(later, offset, subtract(later, velocity, mount.velocity), seconds));
  return range >= tactics.minRange && range <= (tactics.maxRange ?? Infinity);
}

/** Whether a unit is an enemy that is in range `foresight` seconds from now, if both hold their velocities. */
export function mayEngage(context: GunnerContext, unit: number, foresight: number): boolean {
  const { field, mount } = context;
  if (field.side(unit) !== "enemy") return false;
  subtract(offset, field.position(unit, offset), mount.pivot);
  field.velocity(unit, velocity);
  return isInRange(context, foresight) || field.isMissile(unit);
}

/** Fills `worths`, in the order of `units`. */
function appraise({ field }: GunnerContext, units: number[], worthOf: Worth): void {
  for (let index = 0; index < units.length; index++)
    worths[index] = field.side(units[index]) === "enemy" ? worthOf(units[index]) : -Infinity;
}

/** One step of a selection sort. */
function bringBestTo(place: number, units: number[]): void {
  let best = place;
  for (let index = place + 1; index < units.length; index++) if (worths[index] > worths[best]) best = index;
  const unit = units[best];
  const worth = worths[best];
  units[best] = units[place];
  worths[best] = worths[place];
  units[place] = unit;
  worths[place] = worth;
}

/** The `wanted` best enemies, in that order, of those that could be better than `toBeat`. */
export function rankEnemies(
  context: GunnerContext,
  wanted: number,
  toBeat: Standing,
  foresight: number,
  worthOf: Worth | undefined,
): Prospect[] {
  const { field, mount, turret, tactics, solverInput, reloadState } = context;
  const { speed } = solverInput;
  const { yawLimits } = tactics;
  const reloadLeft = reloadState.secondsLeft(field.time);
  const drift = (field.topSpeed + length(mount.velocity)) * foresight;
  // While only the time counts, nothing further off than this could be hit in time.
  const reachOf = ({ urgency, seconds }: Standing): number =>
    worthOf || field.hasUrgent || urgency < Urgency.usual
      ? Infinity
      : (seconds - reloadLeft) * (speed + field.topSpeed);
  const limit = Math.min(Math.min(tactics.maxRange ?? Infinity, reachOf(toBeat)) + drift, field.extent);
  if (reachOf(toBeat) < tactics.minRange) return [];
  // A tie is settled by place, so that the order in which a game lists its units decides nothing.
  const comesAfter = (a: Prospect, b: Prospect): boolean =>
    (compare(b, a) || a.x - b.x || a.z - b.z || field.tieBreak(a.unit) - field.tieBreak(b.unit)) > 0;
  const standing = { ...NOTHING };
  for (let reach = worthOf ? limit : tactics.minRange + FIRST_LOOK; ; reach = reach < LAST_LOOK ? 2 * reach : limit) {
    const best: Prospect[] = [];
    let worst = toBeat;
    const units = field.near(mount.pivot.x, mount.pivot.z, Math.min(reach, limit), nearby, "enemies");
    if (worthOf) appraise(context, units, worthOf);
    for (let index = 0; index < units.length; index++) {
      if (worthOf && index < SORTED) bringBestTo(index, units);
      // Most of a crowd are ruled out by their worth alone.
      const isOutranked = worthOf && worths[index] < worst.worth && worst.urgency === Urgency.usual && !field.hasUrgent;
      if (isOutranked && index < SORTED) break;
      if (isOutranked) continue;
      const unit = units[index];
      if (!mayEngage(context, unit, foresight)) continue;
      const range = length(later);
      const flight = range / Math.max(speed - dot(velocity, later) / (range || 1), speed / 10);
      standing.urgency = field.urgency(unit);
      standing.worth = worthOf ? worths[index] : 0;
      standing.seconds = reloadLeft + flight;
      if (compare(standing, worst) < 0) continue;
      unrotate(later, mount.rotation, later);
      bearing.yaw = toDegrees(atan2(later.x, later.z));
      const turning = Math.abs(yawTravel(turret.yaw, bearing.yaw, yawLimits)) / tactics.turnRate;
      const fleeting = foresight > 0 && !isInRange(context, foresight + tactics.reload);
      if ((yawLimits && limitPassed(bearing, { yawLimits })) || isDoomed(context, unit))
        standing.urgency = Urgency.hopeless;
      standing.seconds = Math.max(turning, reloadLeft) + flight + (fleeting ? FLEETING : 0);
      if (compare(standing, worst) < 0) continue;
      const { urgency, worth, seconds } = standing;
      const prospect = { urgency, worth, seconds, unit, x: offset.x, z: offset.z };
      let place = best.length;
      for (; place > 0 && comesAfter(best[place - 1], prospect); place--) best[place] = best[place - 1];
      best[place] = prospect;
      if (best.length > wanted) best.pop();
      if (best.length === wanted) worst = best[wanted - 1];
    }
    if (reach >= limit || reachOf(worst) <= reach - drift) return best;
  }
}
