import { addScaled, clone, distance, length, scale, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { type BaselineShot, type InterceptCase, quarticOf } from "./baselines.ts";

/** Metres by which a right answer may miss. */
const TOLERANCE = 0.01;

/** The earliest intercept, found by stepping through time a millisecond at a time; NaN if there is none. */
export function earliestByStepping(task: InterceptCase): number {
  const [c4, c3, c2, c1, c0] = quarticOf(task);
  const landed = (2 * task.speed) / task.gravity + 10;
  for (let t = 0; t < landed; t += 0.001) if (c0 + t * (c1 + t * (c2 + t * (c3 + t * c4))) <= 0) return t;
  return Number.NaN;
}

/** What acts on a shell besides gravity, in the solvers' units. */
export type Forces = { drag?: number; wind?: Vec3; damping?: number; thrust?: number };

/** Fires at the gun's true speed along the answer's direction, and flies it by the midpoint rule. */
export function hits(task: InterceptCase, answer: BaselineShot, forces: Forces = {}): boolean {
  if (!answer.ok) return false;
  const { drag = 0, wind = ZERO, damping = 0, thrust = 0 } = forces;
  const { time } = answer;
  const shell = clone(task.origin);
  const velocity = scale(vec3(), answer.velocity, task.speed / length(answer.velocity));
  const steady = addScaled(vec3(), vec3(0, -task.gravity, 0), velocity, thrust / task.speed);
  const [middle, acceleration] = [vec3(), vec3()];
  const accelerationAt = (moving: Vec3): Vec3 => {
    subtract(acceleration, moving, wind);
    addScaled(acceleration, steady, acceleration, -drag * length(acceleration));
    return addScaled(acceleration, acceleration, moving, -damping);
  };
  const steps = drag + damping > 0 ? 2000 : 1;
  const dt = time / steps;
  for (let step = 0; step < steps; step++) {
    addScaled(middle, velocity, accelerationAt(velocity), dt / 2);
    addScaled(shell, shell, middle, dt);
    addScaled(velocity, velocity, accelerationAt(middle), dt);
  }
  const { position, velocity: motion } = task.target;
  const target = vec3(position.x + motion.x * time, position.y + motion.y * time, position.z + motion.z * time);
  return distance(shell, target) <= TOLERANCE;
}

/** Right is the earliest intercept where there is one, and a refusal where there is none. */
export function isRight(task: InterceptCase, answer: BaselineShot, earliest: number): boolean {
  if (Number.isNaN(earliest)) return !answer.ok;
  return answer.ok && Math.abs(answer.time - earliest) < 0.002 && hits(task, answer);
}
