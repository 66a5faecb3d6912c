import { positionAt, type Solution } from "../../ballistics/index.ts";
import { norm } from "../../math/scalar.ts";
import { addScaled, distance, dot, length, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Offset, ShotRecord, SolverCall } from "../../protocol/shot-record.ts";

export type Evidence = {
  call: SolverCall;
  plan: Solution;
  /** The pivot as the shell left, and the barrel's unit direction before and after dispersion. */
  pivot: Vec3;
  laid: Vec3;
  scattered: Vec3;
  /** Metres: the real one, whatever the solver was told. */
  barrelLength: number;
  /** The target when the plan had the shell arrive. */
  targetAsPlanned: Vec3;
  /** The shell and the target after the planned time of flight, which a firing delay makes later. */
  shell: Vec3;
  target: Vec3;
  targetVelocity: Vec3;
};

const less = (a: Vec3, b: Vec3): Vec3 => subtract(vec3(), a, b);

/**
 * Goes from the plan to what happened one change at a time, and notes how far each moves the shell from the target.
 * Whatever lies along the shell's path only makes it early or late, and is left out.
 */
export function splitMiss(evidence: Evidence): ShotRecord["split"] {
  const { call, plan, pivot, target, targetAsPlanned } = evidence;
  const muzzleSpeed = distance(plan.velocity, call.inheritedVelocity);
  const arrivalAlong = (barrel: Vec3): Vec3 => {
    const start = addScaled(vec3(), pivot, barrel, evidence.barrelLength);
    const velocity = addScaled(vec3(), call.inheritedVelocity, barrel, muzzleSpeed);
    return positionAt({ ...plan, start, velocity }, plan.time);
  };
  const laid = arrivalAlong(evidence.laid);
  const scattered = arrivalAlong(evidence.scattered);

  const closing = less(positionAt(plan, plan.time + TICK), positionAt(plan, plan.time));
  addScaled(closing, closing, evidence.targetVelocity, -TICK);
  scale(closing, closing, 1 / (length(closing) || 1));
  const level = norm(closing.x, closing.z);
  const right = level > 0 ? vec3(closing.z / level, 0, -closing.x / level) : vec3(1, 0, 0);
  const high = vec3(closing.y * right.z, level, -closing.y * right.x);
  const across = (shift: Vec3): Offset => ({ right: dot(shift, right), high: dot(shift, high) });

  return {
    prediction: across(less(plan.point, targetAsPlanned)),
    laying: across(less(less(laid, plan.point), less(target, targetAsPlanned))),
    dispersion: across(less(scattered, laid)),
    flight: across(less(evidence.shell, scattered)),
  };
}
