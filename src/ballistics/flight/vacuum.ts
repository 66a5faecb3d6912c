import type { Problem } from "../problem.ts";
import { applyDamping } from "./damping.ts";

/**
 * Turns `direction` from a reach (where the shell must get to, had it neither drop nor drift) into its unit vector,
 * and leaves the metres beyond the muzzle in `gap`. With no reach at all any direction serves, and it is up.
 */
export function pointAlongReach(problem: Problem): void {
  const { direction, down } = problem;
  const reach = Math.sqrt(direction.x * direction.x + direction.y * direction.y + direction.z * direction.z);
  if (reach === 0) {
    direction.x -= down.x;
    direction.y -= down.y;
    direction.z -= down.z;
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
  const { aim, inherited, direction, down, time, step, shellGravity } = problem;
  applyDamping(problem);
  problem.carry *= problem.launchScale;
  problem.sag += (step * time) / 2;
  const { carry, sag } = problem;
  // Equal but for rounding, which undamped answers keep from release to release.
  const drop = problem.damping > 0 ? shellGravity * sag : (shellGravity * time * (time + step)) / 2;
  direction.x = aim.x - inherited.x * carry - down.x * drop;
  direction.y = aim.y - inherited.y * carry - down.y * drop;
  direction.z = aim.z - inherited.z * carry - down.z * drop;
  pointAlongReach(problem);
}

/** The measure of a shell that leaves at exactly `speed`, without air. */
export function measureExact(problem: Problem): void {
  pointInVacuum(problem);
  problem.gap -= problem.speed * problem.carry + (problem.thrust && problem.thrust * problem.sag);
  problem.muzzleSpeed = problem.speed;
}
