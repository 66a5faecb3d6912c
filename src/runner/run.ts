import type { Tally } from "../protocol/frame.ts";
import { TICK } from "../protocol/rules.ts";
import type { Scenario } from "../scenario/schema.ts";
import { Sim } from "../sim/sim.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";

/** How one tank ended, and how it shot. */
export type TankReport = { team: string; health: number; shots: number; hits: number };

export type RunReport = { version: 1; name: string; seed: number; ticks: number; hash: string | null } & Tally & {
    /** In the file's order. */
    tanks: TankReport[];
  };

/** What a run needs from the place where it runs. */
export type RunOptions = {
  havok: WebAssembly.Module;
  /** The predictor of gunners that ask for "custom". */
  custom?: PredictorFactory;
  /** Must call `work`, a short stretch of the run, of which `fraction` is done. It can report progress or set a time limit. */
  oversee?(work: () => void, fraction: number): void;
  /** Awaited between stretches. The run ends early, with no hash, if it gives false. */
  mayGoOn?(): Promise<boolean>;
};

/** Milliseconds of stepping in one stretch. */
const STRETCH = 100;

/** `watch` is given the sim before its first tick, and may give back a function to call after each. */
export async function runScenario(
  scenario: Scenario,
  { havok, custom, oversee = (work) => work(), mayGoOn }: RunOptions,
  watch?: (sim: Sim) => (() => void) | undefined,
): Promise<RunReport> {
  const sim = await Sim.create(scenario, havok, custom);
  const afterTick = watch?.(sim);
  const stretch = (): void => {
    for (const end = performance.now() + STRETCH; sim.hash === null && performance.now() < end; ) {
      sim.step();
      afterTick?.();
    }
  };
  while (sim.hash === null && (!mayGoOn || (await mayGoOn())))
    oversee(stretch, Math.min(1, (sim.tick * TICK) / (scenario.duration || 1)));
  const { name, seed } = scenario;
  const { tally, units, shots, hits } = sim.state;
  const tanks = scenario.tanks.map(({ team }, unit) => ({
    team,
    health: units.health[unit],
    shots: shots[unit],
    hits: hits[unit],
  }));
  return { version: 1, name, seed, ticks: sim.tick, hash: sim.hash, ...tally, tanks };
}
