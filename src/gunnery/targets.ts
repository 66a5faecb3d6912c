import { yawBetween } from "../ballistics/angles.ts";
import { atan2 } from "../math/elementary.ts";
import { headingOf } from "../math/quat.ts";
import { norm, toDegrees } from "../math/scalar.ts";
import { dot, subtract, vec3 } from "../math/vec3.ts";
import type { Crew } from "./crew.ts";

/** An enemy, and a rough guess at the seconds until a shell could reach it. */
export type Prospect = { tank: number; soonest: number };

/** Metres beyond the least range that the first look covers. */
const FIRST_LOOK = 128;

const offset = vec3();
const velocity = vec3();
const nearby: number[] = [];

/** Level metres to a tank, leaving the way there in `offset`. */
function rangeTo({ field, gun }: Crew, tank: number): number {
  subtract(offset, field.tanks.position(tank, offset), gun.pivot);
  return norm(offset.x, offset.z);
}

export function mayEngage(crew: Crew, tank: number): boolean {
  const { tanks } = crew.field;
  if (!tanks.isAlive(tank) || tanks.team(tank) === tanks.team(crew.gun.tank)) return false;
  const range = rangeTo(crew, tank);
  return range >= crew.settings.minRange && range <= (crew.settings.maxRange ?? Infinity);
}

function guessSoonest(crew: Crew, tank: number, barrelBearing: number, reloadLeft: number): number {
  const { field, gun, settings } = crew;
  const range = rangeTo(crew, tank);
  const turning = Math.abs(yawBetween(barrelBearing, toDegrees(atan2(offset.x, offset.z)))) / gun.turnRate;
  const fleeing = dot(field.tanks.velocity(tank, velocity), offset) / (range || 1);
  return Math.max(turning, reloadLeft) + range / Math.max(settings.speed - fleeing, 1e-3);
}

/** At least the `wanted` enemies that could be hit soonest, if there are so many, in that order. */
export function rankEnemies(crew: Crew, wanted: number, reloadLeft: number): Prospect[] {
  const { field, gun, settings } = crew;
  const barrelBearing = toDegrees(headingOf(gun.rotation)) + gun.yaw;
  const limit = Math.min(settings.maxRange ?? Infinity, field.scenery.size);
  for (let reach = settings.minRange + FIRST_LOOK; ; reach *= 2) {
    const prospects = field.tanks
      .near(gun.pivot.x, gun.pivot.z, Math.min(reach, limit), nearby)
      .filter((tank) => mayEngage(crew, tank))
      .map((tank) => ({ tank, soonest: guessSoonest(crew, tank, barrelBearing, reloadLeft) }))
      .sort((a, b) => a.soonest - b.soonest || a.tank - b.tank);
    const soonestUnseen = reloadLeft + reach / (settings.speed + field.tanks.topSpeed);
    if (reach >= limit || prospects[wanted - 1]?.soonest <= soonestUnseen) return prospects;
  }
}
