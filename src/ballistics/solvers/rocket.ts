import { finish } from "../finish.ts";
import { measureExact } from "../flight/vacuum.ts";
import type { SolverOptions, SolverSettings } from "../options.ts";
import { Problem, readGun, readTarget, startsInsideBarrel } from "../problem.ts";
import { marchToIntercept } from "../roots/march.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "../shot.ts";
import { NOT_NEGATIVE, reject } from "../validate.ts";
import { measureDrag, readDrag, solveInAir } from "./drag.ts";

export function readRocket(problem: Problem, settings: SolverSettings["rocket"]): void {
  readDrag(problem, settings);
  const { thrust } = settings;
  if (!(Number.isFinite(thrust) && thrust >= 0)) reject("thrust", NOT_NEGATIVE, thrust);
  problem.thrust = thrust;
}

export function measureRocket(problem: Problem): void {
  if (problem.drag > 0) measureDrag(problem);
  else measureExact(problem);
}

const problem = /* @__PURE__ */ new Problem();

/** The shot that leaves at exactly `speed`, and gains `thrust` along the barrel's direction for its whole flight. */
export function solveRocket(options: SolverOptions<"rocket">, out?: Solution): Shot {
  readGun(problem, options, "rocket");
  readRocket(problem, options);
  readTarget(problem, options.target);
  if (startsInsideBarrel(problem)) return INSIDE_BARREL;
  const found = marchToIntercept(problem);
  return (problem.drag > 0 ? solveInAir(problem, found) : found) ? finish(problem, out) : UNREACHABLE;
}
