import { nearestInBox } from "../../math/box.ts";
import { quat, rotate } from "../../math/quat.ts";
import { addScaled, copy, distance, distanceSquared, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Miss } from "../../protocol/events.ts";
import { SHELL } from "../../protocol/rules.ts";
import { positionOf, rotationOf, toHullFrame } from "./motion.ts";
import type { NearestPass, Shell } from "./shells.ts";
import type { Units } from "./units.ts";

const localFrom = vec3();
const localTo = vec3();
const point = vec3();
const onHull = vec3();

/** Squared metres from the hull to a point on the segment from `from` to `to`, left in `point` and `onHull`. */
function gapAt(from: Vec3, to: Vec3, fraction: number, half: Vec3): number {
  return distanceSquared(lerp(point, from, to, fraction), nearestInBox(onHull, point, half));
}

/** Whether the gap is still closing at that fraction of the way. */
function closesAt(from: Vec3, to: Vec3, fraction: number, half: Vec3): boolean {
  gapAt(from, to, fraction, half);
  return (
    (point.x - onHull.x) * (to.x - from.x) +
      (point.y - onHull.y) * (to.y - from.y) +
      (point.z - onHull.z) * (to.z - from.z) <
    0
  );
}

/** The gap to a box is convex along a line, so it is least where it stops closing. */
export function nearestFraction(from: Vec3, to: Vec3, half: Vec3): number {
  if (closesAt(from, to, 1, half)) return 1;
  if (!closesAt(from, to, 0, half)) return 0;
  let fraction = 0.5;
  for (let step = 0.25; step > 1e-4; step /= 2) fraction += closesAt(from, to, fraction, half) ? step : -step;
  return fraction;
}

/** Takes in the first `flown` fraction of one tick's path. */
export function notePass(shell: Shell, units: Units, previous: Vec3, position: Vec3, flown: number): void {
  const { target } = shell;
  const { half } = units.shapes[target];
  const from = toHullFrame(localFrom, units, target, previous, "before");
  const to = lerp(localTo, from, toHullFrame(localTo, units, target, position, "now"), flown);
  const gapSquared = gapAt(from, to, nearestFraction(from, to, half), half);
  shell.pass ??= { gapSquared: Infinity, shell: vec3(), hull: vec3(), centre: vec3(), rotation: quat() };
  const { pass } = shell;
  if (gapSquared >= pass.gapSquared) return;
  pass.gapSquared = gapSquared;
  copy(pass.shell, point);
  copy(pass.hull, onHull);
  positionOf(units, target, pass.centre);
  rotationOf(units, target, pass.rotation);
}

export function missOf({ shell, hull, centre, rotation }: NearestPass): Miss {
  const inWorld = (local: Vec3): Vec3 => addScaled(vec3(), centre, rotate(point, rotation, local), 1);
  return { distance: Math.max(0, distance(shell, hull) - SHELL.radius), shell: inWorld(shell), hull: inWorld(hull) };
}
