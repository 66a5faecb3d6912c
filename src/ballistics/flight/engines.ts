import { log } from "../../math/elementary.ts";
import type { Integration } from "../options.ts";
import { notNegative, positive, reject } from "../validate.ts";
import { applyDamping } from "./damping.ts";

export type EngineOptions = {
  /** Seconds: what the engine's world is stepped by. 1/60 by default. */
  step?: number;
  /** The body's linear damping, as the number that the engine takes. By default the engine's own default. */
  damping?: number;
};

/** Options to spread into a solver's, so that its shot lands where that engine flies it. */
export type EnginePreset = (options?: EngineOptions) => Integration;

const DEFAULT_STEP = 1 / 60;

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
function havok({ step = DEFAULT_STEP, damping = 0 }: EngineOptions = {}): Integration {
  const lost = positive(step, "step") * notNegative(damping, "damping");
  if (lost >= 1) reject("damping", `below 1/step (${1 / step}), at which Havok stops a body dead`, damping);
  return integration(step, 4, Math.abs(log(1 - lost)) / step, false);
}

/** Four substeps, and then velocity is divided by 1 + damping·step. */
function rapier({ step = DEFAULT_STEP, damping = 0 }: EngineOptions = {}): Integration {
  const lost = positive(step, "step") * notNegative(damping, "damping");
  if (lost === Infinity) reject("damping", "small enough that damping × step is finite", damping);
  return integration(step, 4, log(1 + lost) / step, false);
}

/** Velocity is scaled by (1 − damping)^step, and then there is one step. */
function cannon({ step = DEFAULT_STEP, damping = 0.01 }: EngineOptions = {}): Integration {
  positive(step, "step");
  if (notNegative(damping, "damping") >= 1) reject("damping", "below 1, at which cannon-es stops a body dead", damping);
  return integration(step, 1, Math.abs(log(1 - damping)), true);
}

export const engines: Readonly<Record<"havok" | "rapier" | "cannon", EnginePreset>> = { havok, rapier, cannon };
