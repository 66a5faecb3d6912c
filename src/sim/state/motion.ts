import { atan2 } from "../../math/elementary.ts";
import { type Quat, quat, rotate, unrotate } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import { set, type Vec3 } from "../../math/vec3.ts";
import { pivotHeightOf, TICK } from "../../protocol/rules.ts";
import { MOTION_STRIDE, Motion, rebuildGrid, type Units } from "./units.ts";

// Reading and writing the units' rows of motion.

/** Before the latest step, or after it. */
export type When = "before" | "now";

/** Metres that units may have moved before the grid is built again. */
const MOST_DRIFT = 2;

const rotation = quat();

export function positionOf(units: Units, unit: number, out: Vec3, when: When = "now"): Vec3 {
  const rows = when === "now" ? units.now : units.before;
  const at = unit * MOTION_STRIDE;
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

export function velocityOf(units: Units, unit: number, out: Vec3, when: When = "now"): Vec3 {
  const rows = when === "now" ? units.now : units.before;
  const at = unit * MOTION_STRIDE + Motion.velocity;
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

export function rotationOf(units: Units, unit: number, out: Quat, when: When = "now"): Quat {
  const rows = when === "now" ? units.now : units.before;
  const at = unit * MOTION_STRIDE + Motion.rotation;
  out.x = rows[at];
  out.y = rows[at + 1];
  out.z = rows[at + 2];
  out.w = rows[at + 3];
  return out;
}

/** Radians: 0 is +z and π/2 is +x. */
export function facingOf(units: Units, unit: number, when: When = "now"): number {
  const rows = when === "now" ? units.now : units.before;
  const at = unit * MOTION_STRIDE + Motion.forward;
  return atan2(rows[at], rows[at + 1]);
}

/** m/s along its heading. */
export function speedOf({ now }: Units, unit: number): number {
  const at = unit * MOTION_STRIDE;
  return (
    now[at + Motion.velocity] * now[at + Motion.forward] + now[at + Motion.velocity + 2] * now[at + Motion.forward + 1]
  );
}

/** Radians by which its heading grew in the latest step. */
export function turnOf({ now, before }: Units, unit: number): number {
  const at = unit * MOTION_STRIDE + Motion.forward;
  const sine = now[at] * before[at + 1] - now[at + 1] * before[at];
  // A tick's turn is slight, and two terms of the arcsine's series are enough.
  return sine + (sine * sine * sine) / 6;
}

/** Where its barrel turns about. */
export function pivotOf(units: Units, unit: number, out: Vec3): Vec3 {
  const { now } = units;
  const at = unit * MOTION_STRIDE;
  const height = pivotHeightOf(units.shapes[unit], units.grounded[unit] === 0);
  rotate(out, rotationOf(units, unit, rotation), set(out, 0, height, 0));
  return set(out, now[at] + out.x, now[at + 1] + out.y, now[at + 2] + out.z);
}

/** A point in the frame of a hull. */
export function toHullFrame(out: Vec3, units: Units, unit: number, point: Vec3, when: When): Vec3 {
  const { x, y, z } = point;
  positionOf(units, unit, out, when);
  return unrotate(out, rotationOf(units, unit, rotation, when), set(out, x - out.x, y - out.y, z - out.z));
}

/** Starts a tick's motion. Each unit on the field must then get its pose and `completeMotion`. */
export function advanceMotion(units: Units): void {
  const { now, before } = units;
  units.now = before;
  units.before = now;
  units.topSpeed = 0;
  units.top = -Infinity;
}

export function setPose({ now }: Units, unit: number, position: Vec3, { x, y, z, w }: Quat): void {
  const at = unit * MOTION_STRIDE;
  now[at] = position.x;
  now[at + 1] = position.y;
  now[at + 2] = position.z;
  now[at + Motion.rotation] = x;
  now[at + Motion.rotation + 1] = y;
  now[at + Motion.rotation + 2] = z;
  now[at + Motion.rotation + 3] = w;
}

/** Writes a unit's velocity, and all that follows from that and its pose. */
export function completeMotion(units: Units, unit: number, velocity: Vec3): void {
  const { now, before } = units;
  const at = unit * MOTION_STRIDE;
  const { x, y, z, w } = rotationOf(units, unit, rotation);
  now[at + Motion.velocity] = velocity.x;
  now[at + Motion.velocity + 1] = velocity.y;
  now[at + Motion.velocity + 2] = velocity.z;
  const level = at + Motion.velocity;
  units.velocityChanges[unit] = norm(now[level] - before[level], now[level + 2] - before[level + 2]);
  const isUpright = x * x + z * z < 1e-8;
  const forwardX = 2 * (x * z + w * y);
  const forwardZ = 1 - 2 * (x * x + y * y);
  const perMetre = isUpright ? 1 : 1 / (norm(forwardX, forwardZ) || 1);
  now[at + Motion.forward] = forwardX * perMetre;
  now[at + Motion.forward + 1] = forwardZ * perMetre;
  const speedSquared = velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z;
  if (speedSquared > units.topSpeed * units.topSpeed) units.topSpeed = Math.sqrt(speedSquared);
  const shape = units.shapes[unit];
  const top = now[at + 1] + (isUpright ? shape.half.y : shape.radius) + Math.abs(velocity.y) * TICK;
  if (top > units.top) units.top = top;
}

/** Ends a tick's motion, in which no unit went further than `metres`. */
export function finishMotion(units: Units, metres: number): void {
  units.longestMove = metres;
  units.gridDrift += metres;
  if (units.gridDrift > MOST_DRIFT) rebuildGrid(units);
}

/** Gives a unit that enters its motion, as if it had stood there through the latest step. */
export function startMotion(units: Units, unit: number, position: Vec3, rotation: Quat, velocity: Vec3): void {
  const at = unit * MOTION_STRIDE;
  setPose(units, unit, position, rotation);
  completeMotion(units, unit, velocity);
  units.before.set(units.now.subarray(at, at + MOTION_STRIDE), at);
  units.velocityChanges[unit] = 0;
}
