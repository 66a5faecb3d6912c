import { copy, length, subtract } from "../../math/vec3.ts";
import { finish } from "../finish.ts";
import type { GunOptions, Path, SolverChoice, SolverName, SolverSettings, VectorLike } from "../options.ts";
import { Problem, readGun, startsAtOrigin, startsInsideBarrel } from "../problem.ts";
import { refineIntercept, scanForIntercept } from "../roots/search.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "../shot.ts";
import { notNegative, readVector, reject } from "../validate.ts";
import { type Solver, solverNamed, solverOf } from "./registry.ts";

export type PathSearch = {
  path: Path<VectorLike>;
  /** Seconds: the longest flight to consider. 60 by default. */
  maxTime?: number;
  /** Last frame's flight time. It skips the search while an intercept lies near it, even if another comes earlier. */
  timeHint?: number;
};

export type PathOptions = GunOptions & SolverChoice & PathSearch;

const DEFAULT_MAX_TIME = 60;
/** The scan takes at least this many samples in `maxTime`. */
const SAMPLES = 240;

class PathProblem extends Problem {
  path: Path<VectorLike> = (_, out) => out;
}

function locateOnPath(problem: Problem): void {
  const { aim } = problem;
  // A 2D path fills only x and y.
  aim.z = 0;
  readVector(aim, (problem as PathProblem).path(problem.time, aim), "path(time)");
  subtract(aim, aim, problem.origin);
}

function solve(problem: PathProblem, solver: Solver, options: PathOptions, out: Solution | undefined): Shot {
  const { name, read, measure } = solver;
  readGun(problem, options, name);
  read(problem, options as SolverSettings[SolverName]);
  if (typeof options.path !== "function") reject("path", "a function of time", options.path);
  problem.path = options.path;
  const maxTime = options.maxTime ?? DEFAULT_MAX_TIME;
  const hint = notNegative(options.timeHint ?? 0, "timeHint");

  if (name === "timed") {
    problem.speed = 0;
    locateOnPath(problem);
    measure(problem);
  } else {
    problem.time = 0;
    locateOnPath(problem);
    copy(problem.offset, problem.aim);
    if (startsInsideBarrel(problem)) return INSIDE_BARREL;
    if (startsAtOrigin(problem)) {
      measure(problem);
    } else {
      problem.time = hint;
      if (!(refineIntercept(problem, locateOnPath, measure) && problem.time <= maxTime)) {
        const range = length(problem.offset) - problem.barrel;
        const from = Math.max(range / (problem.speed + Math.sqrt(Math.abs(range) * problem.thrust)) / 8, 1e-9);
        const span = { from, to: maxTime, stride: maxTime / SAMPLES };
        // A shell that must come down has a lob, even if that takes longer than `maxTime`.
        const lobs = problem.high && problem.gravity > problem.thrust;
        if (!scanForIntercept(problem, locateOnPath, measure, span, lobs)) return UNREACHABLE;
      }
    }
  }
  return problem.muzzleSpeed < 0 ? INSIDE_BARREL : finish(problem, out);
}

let spare: PathProblem | undefined;

/** Aims any solver at a target whose position is any function of time. */
export function solvePath(options: PathOptions, out?: Solution): Shot {
  return solvePathWith(solverNamed(solverOf(options)), options, out);
}

export function solvePathWith(solver: Solver, options: PathOptions, out?: Solution): Shot {
  // The caller's path may itself call a solver, so the working state is borrowed, not shared.
  const problem = spare ?? new PathProblem();
  spare = undefined;
  const shot = solve(problem, solver, options, out);
  spare = problem;
  return shot;
}
