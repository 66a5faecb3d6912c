import { finish } from "../finish.ts";
import { pointInVacuum } from "../flight/vacuum.ts";
import type { SolverOptions, SolverSettings } from "../options.ts";
import { locateTarget, Problem, readGun, readTarget } from "../problem.ts";
import { INSIDE_BARREL, type Shot, type Solution } from "../shot.ts";
import { POSITIVE, reject } from "../validate.ts";

export function readTimed(problem: Problem, settings: SolverSettings["timed"]): void {
  const { time } = settings;
  if (!(Number.isFinite(time) && time > 0)) reject("time", POSITIVE, time);
  problem.time = time;
}

/** The speed is free, so the gap is always closed. */
export function measureTimed(problem: Problem): void {
  pointInVacuum(problem);
  problem.muzzleSpeed = problem.gap / problem.carry;
  problem.gap = 0;
}

const problem = /* @__PURE__ */ new Problem();

/** The shot that arrives after exactly `time`, at whatever speed that takes. */
export function solveTimed(options: SolverOptions<"timed">, out?: Solution): Shot {
  readGun(problem, options, "timed");
  readTimed(problem, options);
  readTarget(problem, options.target);
  locateTarget(problem);
  measureTimed(problem);
  return problem.muzzleSpeed < 0 ? INSIDE_BARREL : finish(problem, out);
}
