import { finish } from "../finish.ts";
import { pointInVacuum } from "../flight/vacuum.ts";
import type { SolverOptions } from "../options.ts";
import { locateTarget, type Measure, Problem, readGun, readSpeed, readTarget, startsInsideBarrel } from "../problem.ts";
import { findInterceptTime } from "../roots/quartic.ts";
import { refineIntercept, scanForIntercept } from "../roots/search.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "../shot.ts";

/** The barrel points along the lifted velocity; the gravity-free line runs from that muzzle to the target. */
export function measureCompensated(problem: Problem): void {
  pointInVacuum(problem);
  const { aim, inherited, direction, barrel, time } = problem;
  const x = aim.x - inherited.x * time - direction.x * barrel;
  const y = aim.y - inherited.y * time - direction.y * barrel;
  const z = aim.z - inherited.z * time - direction.z * barrel;
  problem.muzzleSpeed = time > 0 ? problem.gap / problem.carry : problem.speed;
  problem.gap = Math.sqrt(x * x + y * y + z * z) - problem.speed * time;
}

/** Finds the gravity-free intercept, and lets `measure` add the lift. */
export function solveWithLift(problem: Problem, measure: Measure, out: Solution | undefined): Shot {
  if (startsInsideBarrel(problem)) return INSIDE_BARREL;
  if (!findInterceptTime(problem, false)) return UNREACHABLE;
  const soonest = problem.time;
  if (problem.barrel === 0 || soonest === 0) {
    locateTarget(problem);
    measure(problem);
  } else {
    // Lift tilts the barrel off the aim line, so the muzzle is a little further away than that root assumed.
    const found =
      refineIntercept(problem, locateTarget, measure) ||
      scanForIntercept(problem, locateTarget, measure, {
        // A scan multiplies its time, which would leave the very smallest numbers as they are.
        from: Math.max(soonest, 1e-300),
        to: 1e6 + 10 * soonest,
        stride: Infinity,
      });
    if (!found) return UNREACHABLE;
  }
  return problem.muzzleSpeed < 0 ? INSIDE_BARREL : finish(problem, out);
}

const problem = /* @__PURE__ */ new Problem();

/** Intercepts as if there were no gravity or damping, then adds the speed that they take back on the way. */
export function solveCompensated(options: SolverOptions<"compensated">, out?: Solution): Shot {
  readGun(problem, options, "compensated");
  readSpeed(problem, options);
  readTarget(problem, options.target);
  return solveWithLift(problem, measureCompensated, out);
}
