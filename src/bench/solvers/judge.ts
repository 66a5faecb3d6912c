import { distance, length, type Vec3, vec3 } from "../../math/vec3.ts";
import { type Answer, quarticOf, type Task } from "./baselines.ts";

/** Metres by which a right answer may miss. */
const TOLERANCE = 0.01;

/** The earliest intercept, found by stepping through time a millisecond at a time; NaN if there is none. */
export function earliestByStepping(task: Task): number {
  const [c4, c3, c2, c1, c0] = quarticOf(task);
  const landed = (2 * task.speed) / task.gravity + 10;
  for (let t = 0; t < landed; t += 0.001) if (c0 + t * (c1 + t * (c2 + t * (c3 + t * c4))) <= 0) return t;
  return Number.NaN;
}

/** Fires at the gun's true speed along the answer's direction, and flies it by the midpoint rule. */
export function hits(task: Task, answer: Answer, drag = 0, wind: Vec3 = vec3()): boolean {
  if (!answer.ok) return false;
  const { time, velocity } = answer;
  const factor = task.speed / length(velocity);
  const shell = { ...task.origin };
  let [u, v, w] = [velocity.x * factor - wind.x, velocity.y * factor - wind.y, velocity.z * factor - wind.z];
  const steps = drag > 0 ? 2000 : 1;
  const dt = time / steps;
  for (let step = 0; step < steps; step++) {
    const kept = 1 - (dt / 2) * drag * Math.sqrt(u * u + v * v + w * w);
    const [midU, midV, midW] = [u * kept, v * kept - (task.gravity * dt) / 2, w * kept];
    const rate = drag * Math.sqrt(midU * midU + midV * midV + midW * midW);
    shell.x += dt * (midU + wind.x);
    shell.y += dt * (midV + wind.y);
    shell.z += dt * (midW + wind.z);
    u -= dt * rate * midU;
    v -= dt * (rate * midV + task.gravity);
    w -= dt * rate * midW;
  }
  const { position, velocity: motion } = task.target;
  const target = vec3(position.x + motion.x * time, position.y + motion.y * time, position.z + motion.z * time);
  return distance(shell, target) <= TOLERANCE;
}

/** Right is the earliest intercept where there is one, and a refusal where there is none. */
export function isRight(task: Task, answer: Answer, earliest: number): boolean {
  if (Number.isNaN(earliest)) return !answer.ok;
  return answer.ok && Math.abs(answer.time - earliest) < 0.002 && hits(task, answer);
}
