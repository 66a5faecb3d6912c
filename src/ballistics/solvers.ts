import { measureApex, readApex, solveApex } from "./apex.ts";
import { measureCompensated, solveCompensated } from "./compensated.ts";
import { measureDrag, readDrag, solveDrag } from "./drag.ts";
import { measureExact, readExact, solveExact } from "./exact.ts";
import type { SolverName, SolverOptions, SolverSettings } from "./options.ts";
import { type Measure, type Problem, readSpeed } from "./problem.ts";
import type { Shot, Solution } from "./shot.ts";
import { measureTimed, readTimed, solveTimed } from "./timed.ts";
import { reject } from "./validate.ts";

type Solver<Name extends SolverName> = {
  solve(options: SolverOptions<Name>, out?: Solution): Shot;
  read(problem: Problem, settings: SolverSettings[Name]): void;
  measure: Measure;
};

const SOLVERS: { [Name in SolverName]: Solver<Name> } = {
  compensated: { solve: solveCompensated, read: readSpeed, measure: measureCompensated },
  exact: { solve: solveExact, read: readExact, measure: measureExact },
  apex: { solve: solveApex, read: readApex, measure: measureApex },
  timed: { solve: solveTimed, read: readTimed, measure: measureTimed },
  drag: { solve: solveDrag, read: readDrag, measure: measureDrag },
};

export function solverNames(): SolverName[] {
  return Object.keys(SOLVERS) as SolverName[];
}

export function solverNamed<Name extends SolverName>(name: Name): Solver<Name> {
  return Object.hasOwn(SOLVERS, name) ? SOLVERS[name] : reject("solver", `one of ${solverNames().join(", ")}`, name);
}
