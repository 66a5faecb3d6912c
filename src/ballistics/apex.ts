import { Bracket } from "./bracket.ts";
import { measureCompensated, solveWithLift } from "./compensated.ts";
import type { SolverOptions, SolverSettings } from "./options.ts";
import { Problem, readGun, readSpeed, readTarget } from "./problem.ts";
import type { Shot, Solution } from "./shot.ts";
import { NOT_NEGATIVE, reject } from "./validate.ts";

export function readApex(problem: Problem, settings: SolverSettings["apex"]): void {
  readSpeed(problem, settings);
  const { maxApex } = settings;
  if (!(Number.isFinite(maxApex) && maxApex >= 0)) reject("maxApex", NOT_NEGATIVE, maxApex);
  problem.maxApex = maxApex;
}

const bracket = /* @__PURE__ */ new Bracket();

/**
 * Tries `bracket.next` as the shell's gravity, and answers with how far it is over the most allowed. An arc that drops
 * K = g·t²/2 between ends Δ apart in height peaks (K − Δ)²/4K above the higher, so K may reach (√m + √(m + Δ))².
 */
function tryGravity(problem: Problem): void {
  problem.shellGravity = bracket.next;
  measureCompensated(problem);
  const rise = Math.abs(problem.aim.y - problem.direction.y * problem.barrel);
  const rootOfDrop = Math.sqrt(problem.maxApex) + Math.sqrt(problem.maxApex + rise);
  bracket.value = bracket.next - (2 * rootOfDrop * rootOfDrop) / (problem.time * problem.time);
}

export function measureApex(problem: Problem): void {
  bracket.old = bracket.next = problem.gravity;
  tryGravity(problem);
  if (!(bracket.value > 0)) return;
  // Easing gravity lowers the muzzle, which moves the limit in turn.
  bracket.oldValue = bracket.value;
  bracket.recent = bracket.next = 0;
  tryGravity(problem);
  bracket.recentValue = bracket.value;
  bracket.begin();
  do tryGravity(problem);
  while (bracket.narrow());
}

const problem = /* @__PURE__ */ new Problem();

/** As `solveCompensated`, but with as much of `gravity` as lets the arc peak within `maxApex` above its higher end. */
export function solveApex(options: SolverOptions<"apex">, out?: Solution): Shot {
  readGun(problem, options);
  readApex(problem, options);
  readTarget(problem, options.target);
  return solveWithLift(problem, measureApex, out);
}
