import { measureExact } from "../flight/vacuum.ts";
import type { SolverName, SolverOptions, SolverSettings, UnpoweredSolverName } from "../options.ts";
import { type Measure, type Problem, readExact, readSpeed } from "../problem.ts";
import type { Shot, Solution } from "../shot.ts";
import { reject } from "../validate.ts";
import { measureApex, readApex, solveApex } from "./apex.ts";
import { type Choices, chooseSolver } from "./choice.ts";
import { measureCompensated, solveCompensated } from "./compensated.ts";
import { measureDrag, readDrag, solveDrag } from "./drag.ts";
import { solveExact } from "./exact.ts";
import { measureRocket, readRocket, solveRocket } from "./rocket.ts";
import { measureTimed, readTimed, solveTimed } from "./timed.ts";

/** A solver as a value, so that a bundle holds only those that are used. */
export type Solver<Name extends SolverName = SolverName> = {
  readonly name: Name;
  solve(options: SolverOptions<Name>, out?: Solution): Shot;
  read(problem: Problem, settings: SolverSettings[Name]): void;
  measure: Measure;
};

export const compensated: Solver<"compensated"> = {
  name: "compensated",
  solve: solveCompensated,
  read: readSpeed,
  measure: measureCompensated,
};
export const exact: Solver<"exact"> = { name: "exact", solve: solveExact, read: readExact, measure: measureExact };
export const apex: Solver<"apex"> = { name: "apex", solve: solveApex, read: readApex, measure: measureApex };
export const timed: Solver<"timed"> = { name: "timed", solve: solveTimed, read: readTimed, measure: measureTimed };
export const drag: Solver<"drag"> = { name: "drag", solve: solveDrag, read: readDrag, measure: measureDrag };
export const rocket: Solver<"rocket"> = {
  name: "rocket",
  solve: solveRocket,
  read: readRocket,
  measure: measureRocket,
};

const SOLVERS: { [Name in SolverName]: Solver<Name> } = { compensated, exact, apex, timed, drag, rocket };

/** The solvers that a scenario can name: all but the rocket's, since no shell of the game has its thrust. */
export function solverNames(): UnpoweredSolverName[] {
  return (Object.keys(SOLVERS) as SolverName[]).filter((name) => name !== "rocket");
}

/** The solver that a call names, which is then called by name, or else the one that its options imply. */
export function solverOf(options: Choices): SolverName {
  return options.solver ?? chooseSolver(options);
}

export function solverNamed<Name extends SolverName>(name: Name): Solver<Name> {
  return Object.hasOwn(SOLVERS, name)
    ? SOLVERS[name]
    : reject("solver", `one of ${Object.keys(SOLVERS).join(", ")}`, name);
}
