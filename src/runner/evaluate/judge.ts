import { positionAt } from "../../ballistics/flight/trajectory.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { type Quat, unrotate } from "../../math/quat.ts";
import { distanceToShape, entryIntoShape, type Shape } from "../../math/shape.ts";
import { distance, length, lerp, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Course } from "./course.ts";

/** Near the target, the arc is swept in straight pieces of this fraction of its planned flight. */
const PIECE = 1 / 200;
/** A shot counts only if the recording goes on for this many times its planned flight. */
const NEEDED = 1.1;
/** A shell is followed for at most this many times its planned flight. */
const LONGEST = 3;

/**
 * `miss` is the metres between shell and target at their nearest, or 0 for a hit, `time` the flight until then, and
 * `rotation` the target's then.
 */
export type ClosestPass = { miss: number; time: number; rotation: Quat };

const [from, to, centre, point] = [vec3(), vec3(), vec3(), vec3()];

/** The distance from a box is convex along a line, so the greater of two inner values rules out its third. */
function nearestOnPiece(shape: Shape): { miss: number; fraction: number } {
  const missAt = (fraction: number): number => distanceToShape(lerp(point, from, to, fraction), shape);
  let [low, high] = [0, 1];
  for (let round = 0; round < 12; round++) {
    const third = (high - low) / 3;
    if (missAt(low + third) > missAt(high - third)) low += third;
    else high -= third;
  }
  return { miss: missAt(low), fraction: low };
}

/** Flies a shell, which is a point, past the target as it really moved. Nothing if the recording ends too soon to tell. */
export function judge(shot: Solution, firedAt: number, course: Course, shape: Shape): ClosestPass | undefined {
  if (firedAt + NEEDED * shot.time > course.end) return undefined;
  const offsetAt = (time: number, out: Vec3): Vec3 =>
    subtract(out, positionAt(shot, time, out), course.positionAt(firedAt + time, centre));
  const last = Math.min(course.end - firedAt, LONGEST * shot.time);
  const closingAtMost = length(shot.velocity) + shot.gravity * last + course.topSpeed;
  const offset = offsetAt(0, vec3());
  let index = course.indexAt(firedAt);
  let best: ClosestPass = { miss: Infinity, time: 0, rotation: course.rotationOf(index) };
  for (let time = 0; time < last; ) {
    const gap = length(offset) - shape.radius;
    // A piece ends no later than the shell could reach the target, or than the next sample, at which the target may turn.
    const nextSample = course.timeOf(index + 1) - firedAt;
    const end = Math.min(last, nextSample, time + Math.max(PIECE * shot.time, gap / closingAtMost));
    const rotation = course.rotationOf(index);
    unrotate(from, rotation, offset);
    unrotate(to, rotation, offsetAt(end, offset));
    const entry = entryIntoShape(from, to, shape, 0);
    if (entry >= 0) return { miss: 0, time: time + entry * (end - time), rotation };
    const [before, after, travel] = [distanceToShape(from, shape), distanceToShape(to, shape), distance(from, to)];
    // A piece that heads for the target is nearest at its end.
    const mayPass = before - after < travel / 2 && before - travel < best.miss;
    const { miss, fraction } = mayPass ? nearestOnPiece(shape) : { miss: after, fraction: 1 };
    if (miss < best.miss) best = { miss, time: time + fraction * (end - time), rotation };
    if (end === nextSample) index++;
    time = end;
    if (time > shot.time && after > before && gap > 0) break;
  }
  return best;
}
