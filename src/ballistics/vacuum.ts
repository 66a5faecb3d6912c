import type { Problem } from "./problem.ts";

/**
 * Turns `direction` from a reach (where the shell must get to, had it neither drop nor drift) into its unit vector,
 * and leaves the metres beyond the muzzle in `gap`. With no reach at all any direction serves, and it is up.
 */
export function pointAlongReach(problem: Problem): void {
  const { direction } = problem;
  const reach = Math.sqrt(direction.x * direction.x + direction.y * direction.y + direction.z * direction.z);
  if (reach === 0) {
    direction.y = 1;
  } else {
    const inverse = 1 / reach;
    direction.x *= inverse;
    direction.y *= inverse;
    direction.z *= inverse;
  }
  problem.gap = reach - problem.barrel;
}

/** Without air, the barrel points at the target raised by the shell's drop and moved back by the gun's drift. */
export function pointInVacuum(problem: Problem): void {
  const { aim, inherited, direction, time } = problem;
  direction.x = aim.x - inherited.x * time;
  direction.y = aim.y - inherited.y * time + (problem.shellGravity * time * (time + problem.step)) / 2;
  direction.z = aim.z - inherited.z * time;
  pointAlongReach(problem);
}
