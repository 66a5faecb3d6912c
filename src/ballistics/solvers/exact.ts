import { finish } from "../finish.ts";
import { measureExact } from "../flight/vacuum.ts";
import type { SolverOptions } from "../options.ts";
import { locateTarget, Problem, readExact, readGun, readTarget, startsInsideBarrel } from "../problem.ts";
import { marchToIntercept } from "../roots/march.ts";
import { findInterceptTime } from "../roots/quartic.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "../shot.ts";
import { solveOrdinary } from "./ordinary.ts";

const problem = /* @__PURE__ */ new Problem();

/** The shot that leaves at exactly `speed`. */
export function solveExact(options: SolverOptions<"exact">, out?: Solution): Shot {
  return solveOrdinary(options, out) ?? solveInGeneral(options, out);
}

function solveInGeneral(options: SolverOptions<"exact">, out: Solution | undefined): Shot {
  readGun(problem, options, "exact");
  readExact(problem, options);
  readTarget(problem, options.target);
  if (startsInsideBarrel(problem)) return INSIDE_BARREL;
  if (problem.damping > 0) return marchToIntercept(problem) ? finish(problem, out) : UNREACHABLE;
  if (!findInterceptTime(problem, true)) return UNREACHABLE;
  locateTarget(problem);
  measureExact(problem);
  return finish(problem, out);
}
