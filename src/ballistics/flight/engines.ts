import { log } from "../../math/elementary.ts";
import type { Integration } from "../options.ts";
import { checkOptionNames, notNegative, positive, reject } from "../validate.ts";
import { applyDamping } from "./damping.ts";

export type EngineOptions = {
  /** Seconds: what the engine's world is stepped by. 1/60 by default. */
  step?: number;
  /** The body's linear damping, as the number that the engine takes. By default the engine's own default. */
  damping?: number;
};

export type RapierOptions = EngineOptions & {
  /** The world's `numSolverIterations`, 4 by default, plus any `additionalSolverIterations` of the shell's body. */
  numSolverIterations?: number;
};

/** Options to spread into a solver's, so that its shot lands where that engine flies it. */
export type EnginePreset<Options = EngineOptions> = (options?: Options) => Integration;

const DEFAULT_STEP = 1 / 60;
const OPTIONS = ["step", "damping"];

/**
 * The smooth flight through the positions of an engine that scales velocity by e^(−k·step) once a step. Summing the
 * steps gives the continuous law, but for a longer `integratorStep` and a delay of about half a step.
 */
function integration(step: number, substeps: number, linearDamping: number, dampsFirst: boolean): Integration {
  const flight = { damping: linearDamping, time: step, carry: 0, sag: 0 };
  applyDamping(flight);
  // Seconds: about k·step²/12.
  const excess = linearDamping > 0 ? Math.max(0, flight.sag / flight.carry - step / 2) : 0;
  return {
    integratorStep: step / substeps + 2 * excess,
    linearDamping,
    dampingDelay: (dampsFirst ? -step : step) / 2 + excess,
  };
}

/** Four substeps, and then velocity is scaled by 1 − damping·step. */
function havok(options: EngineOptions = {}): Integration {
  checkOptionNames(options, OPTIONS);
  const { step = DEFAULT_STEP, damping = 0 } = options;
  const lost = positive(step, "step") * notNegative(damping, "damping");
  if (lost >= 1) reject("damping", `below 1/step (${1 / step}), at which Havok stops a body dead`, damping);
  return integration(step, 4, Math.abs(log(1 - lost)) / step, false);
}

/** A substep for each of the solver's iterations, and then velocity is divided by 1 + damping·step. */
function rapier(options: RapierOptions = {}): Integration {
  checkOptionNames(options, [...OPTIONS, "numSolverIterations"]);
  const { step = DEFAULT_STEP, damping = 0, numSolverIterations: substeps = 4 } = options;
  if (!(Number.isInteger(substeps) && substeps > 0))
    reject("numSolverIterations", "a whole number, 1 or more", substeps);
  const lost = positive(step, "step") * notNegative(damping, "damping");
  if (lost === Infinity) reject("damping", "small enough that damping × step is finite", damping);
  return integration(step, substeps, log(1 + lost) / step, false);
}

/** Velocity is scaled by (1 − damping)^step, and then there is one step. */
function cannon(options: EngineOptions = {}): Integration {
  checkOptionNames(options, OPTIONS);
  const { step = DEFAULT_STEP, damping = 0.01 } = options;
  positive(step, "step");
  if (notNegative(damping, "damping") >= 1) reject("damping", "below 1, at which cannon-es stops a body dead", damping);
  return integration(step, 1, Math.abs(log(1 - damping)), true);
}

export const engines: Readonly<{ havok: EnginePreset; rapier: EnginePreset<RapierOptions>; cannon: EnginePreset }> = {
  havok,
  rapier,
  cannon,
};
