import { log } from "../../math/elementary.ts";
import { applyDamping } from "../flight/damping.ts";
import type { SolverOptions, SolverSettings } from "../options.ts";
import { Problem, readGun, readSpeed, readTarget } from "../problem.ts";
import { Bracket } from "../roots/bracket.ts";
import type { Shot, Solution } from "../shot.ts";
import { NOT_NEGATIVE, reject } from "../validate.ts";
import { measureCompensated, solveWithLift } from "./compensated.ts";

export function readApex(problem: Problem, settings: SolverSettings["apex"]): void {
  readSpeed(problem, settings);
  const { maxApex } = settings;
  if (!(Number.isFinite(maxApex) && maxApex >= 0)) reject("maxApex", NOT_NEGATIVE, maxApex);
  problem.maxApex = maxApex;
}

const bracket = /* @__PURE__ */ new Bracket();
const ascent = { damping: 0.5, time: 0.5, carry: 0.5, sag: 0.5 };

/**
 * Tries `bracket.next` as the shell's gravity, and answers with how far it is over the most allowed. An arc that drops
 * K = g·t²/2 between ends Δ apart in height peaks (K − Δ)²/4K above the higher, so K may reach (√m + √(m + Δ))².
 */
function tryGravity(problem: Problem): void {
  problem.shellGravity = bracket.next;
  measureCompensated(problem);
  const { aim, direction, down, barrel } = problem;
  const rise = -(
    (aim.x - direction.x * barrel) * down.x +
    (aim.y - direction.y * barrel) * down.y +
    (aim.z - direction.z * barrel) * down.z
  );
  if (problem.damping > 0 && problem.time > 0) {
    measureDampedPeak(problem);
    bracket.value -= Math.max(rise, 0) + problem.maxApex;
  } else {
    const rootOfDrop = Math.sqrt(problem.maxApex) + Math.sqrt(problem.maxApex + Math.abs(rise));
    bracket.value = bracket.next - (2 * rootOfDrop * rootOfDrop) / (problem.time * problem.time);
  }
}

/**
 * Puts the height of a damped arc's peak above the muzzle in `bracket.value`. An arc that peaks at an end gives less,
 * the steeper it is there, so that even a `maxApex` of 0 has a single answer.
 */
function measureDampedPeak(problem: Problem): void {
  const { direction, inherited, down, muzzleSpeed, damping, time, step, launchScale, shellGravity: gravity } = problem;
  const climb =
    -launchScale *
    ((inherited.x + direction.x * muzzleSpeed) * down.x +
      (inherited.y + direction.y * muzzleSpeed) * down.y +
      (inherited.z + direction.z * muzzleSpeed) * down.z);
  // The climb ends at log(1 + k·u)/k, where u is when it would end without damping.
  const undamped = Math.max(0, (climb / gravity - step / 2) / (1 + (damping * step) / 2) || 0);
  const slowing = damping * undamped;
  const peakTime = slowing < 1e-8 || slowing === Infinity ? undamped : log(1 + slowing) / damping;
  ascent.damping = damping;
  ascent.time = Math.min(peakTime, time);
  applyDamping(ascent);
  const rate = climb * (1 - damping * ascent.carry) - gravity * (ascent.carry + step / 2);
  bracket.value = climb * ascent.carry - gravity * (ascent.sag + (step * ascent.time) / 2) - Math.abs(rate) * time;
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
  readGun(problem, options, "apex");
  readApex(problem, options);
  readTarget(problem, options.target);
  return solveWithLift(problem, measureApex, out);
}
