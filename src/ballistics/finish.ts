import { copy, vec3 } from "../math/vec3.ts";
import { isAllowed, type Problem } from "./problem.ts";
import {
  clearOptionalFields,
  createSolution,
  isReusable,
  NO_CONVERGENCE,
  type Shot,
  type Solution,
  STILL_AIR,
  UNREACHABLE,
} from "./shot.ts";

/** Whether the launch last measured arrives. Overflow and underflow leave a gap, or a direction that is no unit. */
function arrives(problem: Problem): boolean {
  const { origin, aim, direction, inherited, muzzleSpeed, barrel, speed, thrust, time, gap } = problem;
  const { x, y, z } = direction;
  const size = Math.abs(aim.x) + Math.abs(aim.y) + Math.abs(aim.z) + barrel + speed * time;
  const furthest = Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z) + size;
  const fastest = Math.abs(inherited.x) + Math.abs(inherited.y) + Math.abs(inherited.z) + muzzleSpeed;
  // A rocket's direction is read back from its velocity, so its own speed must not round away or overflow.
  if (thrust > 0 && !(speed > 1e-9 * (1 + fastest) && speed * speed < Infinity)) return false;
  return (
    Math.abs(gap) < 1e-6 * size + 1e-9 && Math.abs(x * x + y * y + z * z - 1) < 1e-9 && furthest + fastest < Infinity
  );
}

function writeOptionalFields({ down, damping, dampingDelay, thrust, inherited }: Problem, shot: Solution): void {
  const tilted = down.x !== 0 || down.y > 0 || down.z !== 0;
  // A solution that is reused for the same kind of shot keeps its shape, and so allocates nothing.
  if ((shot.down && !tilted) || (shot.linearDamping && !damping) || (shot.thrust && !thrust)) clearOptionalFields(shot);
  if (tilted) shot.down = copy(shot.down ?? vec3(), down);
  if (damping) {
    shot.linearDamping = damping;
    shot.dampingDelay = dampingDelay;
  }
  if (thrust) {
    shot.thrust = thrust;
    shot.inheritedVelocity = copy(shot.inheritedVelocity ?? vec3(), inherited);
  }
}

/** Turns the launch last measured into a result. */
export function finish(problem: Problem, out: Solution | undefined): Shot {
  const { origin, aim, direction, inherited, muzzleSpeed, barrel, wind } = problem;
  if (!arrives(problem)) return NO_CONVERGENCE;
  if (!isAllowed(problem)) return UNREACHABLE;
  const shot = isReusable(out) ? out : createSolution();
  if (shot.wind === STILL_AIR) shot.wind = vec3();
  const { velocity, point, start } = shot;
  velocity.x = inherited.x + direction.x * muzzleSpeed;
  velocity.y = inherited.y + direction.y * muzzleSpeed;
  velocity.z = inherited.z + direction.z * muzzleSpeed;
  point.x = origin.x + aim.x;
  point.y = Math.max(origin.y + aim.y, problem.minHeight);
  point.z = origin.z + aim.z;
  start.x = origin.x + direction.x * barrel;
  start.y = origin.y + direction.y * barrel;
  start.z = origin.z + direction.z * barrel;
  copy(shot.wind, wind);
  shot.time = problem.time;
  shot.gravity = problem.shellGravity;
  shot.drag = problem.drag;
  shot.integratorStep = problem.step;
  shot.delay = 0;
  writeOptionalFields(problem, shot);
  return shot;
}
