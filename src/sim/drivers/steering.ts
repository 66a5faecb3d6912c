import { atan2, cos, sin } from "../../math/elementary.ts";
import { approach, clamp, toRadians, wrapAngle } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { type Spot, spotDistance } from "../navigation/geometry.ts";
import { ACCELERATION, type Controls, type Pose, type Pursuit, throttle } from "./driver.ts";

/** Radians a second. */
const TURN_RATE = toRadians(70);
/** m/s², sideways in a turn and for braking late. Both together stay within the tracks' grip of 12. */
const CORNERING = 8;
const HARD_BRAKING = 8;
/** Metres by which a hull may swing wide while it turns towards a spot. */
const SWING = 3;
/** Radians off its line within which a hull carries straight on. */
const ON_COURSE = 0.002;

/** m/s: the most at which a hull can turn on a circle of this radius. */
function speedOnCircle(radius: number): number {
  return Math.min(TURN_RATE * radius, Math.sqrt(CORNERING * radius));
}

/** m/s: the most at which a hull can turn through an angle and swing no more than `swing` metres wide. */
function speedToTurn(radians: number, swing: number): number {
  return speedOnCircle(swing / Math.max(1e-9, 1 - cos(radians)));
}

export function bearing(from: Spot, to: Spot): number {
  return atan2(to.x - from.x, to.z - from.z);
}

/** m/s: the most at which a hull can take the bend at `corner`. */
export function cornerSpeed(before: Spot, corner: Spot, after: Spot, swing: number): number {
  if (spotDistance(before, corner) === 0 || spotDistance(corner, after) === 0) return Infinity;
  return speedToTurn(bearing(corner, after) - bearing(before, corner), swing);
}

/** m/s: the most from which a hull can slow to `speed` within a distance. */
export function approachSpeed(speed: number, metres: number): number {
  return Math.sqrt(speed * speed + 2 * ACCELERATION * Math.max(0, metres));
}

/** Metres. */
export function brakingDistance(speed: number): number {
  return (speed * speed) / (2 * ACCELERATION);
}

/** One tick of driving towards a spot at up to `cruise` m/s. Above `limit` it brakes hard. */
function driveTowards(controls: Controls, pose: Pose, spot: Spot, cruise: number, limit: number): void {
  const off = wrapAngle(bearing(pose, spot) - controls.heading);
  const step = Math.min(TURN_RATE, CORNERING / Math.abs(controls.speed)) * TICK;
  controls.heading += clamp(off, -step, step);
  // It would orbit a spot that is inside its turning circle, so it keeps that circle well short of the spot.
  const radius = spotDistance(pose, spot) / Math.max(1e-9, 3 * Math.abs(sin(off)));
  const most = Math.min(limit, speedOnCircle(radius), speedToTurn(off, SWING));
  controls.speed =
    controls.speed > most
      ? approach(controls.speed, most, HARD_BRAKING * TICK)
      : throttle(controls.speed, Math.min(most, cruise * clamp(1.4 - Math.abs(off), 0, 1)));
}

export function isHeldUp(controls: Controls, pose: Pose): boolean {
  return controls.speed > 1 && Math.abs(pose.speed) < 0.3 * controls.speed;
}

/** Whether a pursuit can go on without its driver. */
export function mayPursue(controls: Controls, pose: Pose, pursuit: Pursuit): boolean {
  return spotDistance(pose, pursuit) > pursuit.near && !isHeldUp(controls, pose);
}

/** One tick of a pursuit. */
export function pursue(controls: Controls, pose: Pose, pursuit: Pursuit): void {
  const { cruise, limit, lead, near } = pursuit;
  const distance = spotDistance(pose, pursuit) - lead - controls.speed * TICK;
  const cruises = controls.speed === cruise && distance > near + brakingDistance(cruise);
  if (cruises && Math.abs(wrapAngle(bearing(pose, pursuit) - controls.heading)) < ON_COURSE) return;
  driveTowards(controls, pose, pursuit, cruise, approachSpeed(limit, distance));
}
