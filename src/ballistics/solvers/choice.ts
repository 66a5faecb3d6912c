import type { SolverName, VectorLike } from "../options.ts";

// An option is obeyed or refused. This is the rule, for the solvers, the gunner and scenarios alike: with no solver named,
// the options imply one that takes them all, and an option that the solver would ignore is a conflict.

const LOBBING = ["exact", "drag", "rocket"];
const IN_AIR = ["drag", "rocket"];
const POWERED = ["rocket"];
/** The solvers that take each option, the plainest first. */
const TAKERS = {
  speed: ["compensated", "exact", "apex", "drag", "rocket"],
  maxApex: ["apex"],
  time: ["timed"],
  arc: LOBBING,
  drag: IN_AIR,
  thrust: POWERED,
};
const PLAINEST_FIRST: SolverName[] = ["compensated", "exact", "apex", "timed", "drag", "rocket"];

/** An option that only some solvers take. */
type OwnOption = keyof typeof TAKERS;

/** The options that the rule is about, as they were given: one that was left out must be undefined. */
export type Choices = { solver?: SolverName; arc?: string; wind?: VectorLike } & {
  [Option in Exclude<OwnOption, "arc"> | "linearDamping" | "dampingDelay" | "rangingError" | "rangingKept"]?: number;
};

/** A sentence, whose first word is the option at fault. */
export type Conflict = string;

export function ownOptionsOf(solver: SolverName): OwnOption[] {
  return (Object.keys(TAKERS) as OwnOption[]).filter((option) => TAKERS[option].includes(solver));
}

function needs(option: keyof Choices, what: string): Conflict {
  return `${option} needs ${what}`;
}

function ignored(option: OwnOption, solver: SolverName, takers: string[]): Conflict | false {
  return !takers.includes(solver) && needs(option, `the ${takers[0]} solver, not ${solver}`);
}

/**
 * All that a solver which is called by name refuses, so that one options object may hold the `speed`, `maxApex` and `time` of
 * several. The low arc, and no drag or thrust, ask for nothing. An option that acts only through another needs that to be
 * given, but it may be 0, as a slider or a preset makes it. This is on the solvers' hot path, and in each one's bundle.
 */
export function flightConflict(solver: SolverName, choices: Choices): Conflict | false | 0 | undefined {
  const { arc = "low", thrust = 0, drag, wind, linearDamping, dampingDelay } = choices;
  return (
    (thrust !== 0 && ignored("thrust", solver, POWERED)) ||
    (drag === undefined
      ? wind && (wind.x || wind.y || wind.z) && needs("wind", "drag")
      : drag !== 0 && ignored("drag", solver, IN_AIR)) ||
    (arc !== "low" && ignored("arc", solver, LOBBING)) ||
    (linearDamping === undefined && dampingDelay && needs("dampingDelay", "linearDamping"))
  );
}

function askedFor(choices: Choices): OwnOption[] {
  return (Object.keys(TAKERS) as OwnOption[]).filter((option) => {
    const value = choices[option];
    return value !== undefined && value !== "low" && (value !== 0 || option === "maxApex");
  });
}

/** The solver that is named, or else the one that the options imply, which is `usual` if that will do. */
export function impliedSolver(choices: Choices, usual: SolverName = "compensated"): SolverName {
  if (choices.solver !== undefined) return choices.solver;
  const asked = askedFor(choices);
  return [usual, ...PLAINEST_FIRST].find((name) => asked.every((option) => TAKERS[option].includes(name))) ?? usual;
}

/** The first option that would not be obeyed, if any. */
export function conflictIn(choices: Choices): Conflict | undefined {
  const solver = impliedSolver(choices);
  const asked = askedFor(choices);
  for (const option of asked) {
    const rival = asked.find((other) => !TAKERS[other].some((name) => TAKERS[option].includes(name)));
    if (rival && choices.solver === undefined)
      return `${rival} cannot go with ${option}, since no solver takes both; leave one of them out`;
  }
  const unread = asked.find((option) => !TAKERS[option].includes(solver));
  if (unread) return ignored(unread, solver, TAKERS[unread]) || undefined;
  if (choices.rangingKept !== undefined && choices.rangingError === undefined)
    return needs("rangingKept", "rangingError");
  return flightConflict(solver, choices) || undefined;
}

/** The solver that obeys every option. It throws a RangeError if there is none. */
export function chooseSolver(choices: Choices): SolverName {
  const conflict = conflictIn(choices);
  if (conflict) throw new RangeError(conflict);
  return impliedSolver(choices);
}
