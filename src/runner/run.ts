import { TICK } from "../protocol/rules.ts";
import type { Scenario } from "../scenario/schema.ts";
import type { DriverFactory } from "../sim/drivers/custom-api.ts";
import { ShotLog } from "../sim/inspection/shot-log.ts";
import type { StartThread } from "../sim/physics/thread/channel.ts";
import { Sim } from "../sim/sim.ts";
import { threadFor } from "../sim/threads.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import type { RunReport, ShotReport } from "./api.ts";
import { shotReportOf } from "./shots.ts";

export type { RunReport };

/** What a run needs from the place where it runs. */
export type RunOptions = {
  havok: WebAssembly.Module;
  /** The predictor of gunners that ask for "custom". */
  custom?: PredictorFactory;
  /** The driver of tanks that ask for "custom". */
  driver?: DriverFactory;
  /** Given if there is a core to spare for Havok. */
  startThread?: StartThread;
  /** Must call `work`, a short stretch of the run, of which `fraction` is done. It can report progress. */
  oversee?(work: () => void, fraction: number): void;
  /** Awaited between stretches. The run ends early, with no hash, if it gives false. */
  mayGoOn?(): Promise<boolean>;
};

/** Milliseconds of stepping in one stretch. */
const STRETCH = 100;

/** `watch` is given the sim before its first tick, and may give back a function to call after each. */
export async function simulate(
  scenario: Scenario,
  { havok, custom, driver, startThread, oversee = (work) => work(), mayGoOn }: RunOptions,
  watch?: (sim: Sim) => (() => void) | undefined,
): Promise<RunReport> {
  const sim = await Sim.create(scenario, havok, custom, driver, threadFor(scenario, startThread));
  const afterTick = watch?.(sim);
  const stretch = (): void => {
    for (const end = performance.now() + STRETCH; sim.hash === null && performance.now() < end; ) {
      sim.step();
      afterTick?.();
    }
  };
  while (sim.hash === null && (!mayGoOn || (await mayGoOn())))
    oversee(stretch, Math.min(1, (sim.tick * TICK) / (scenario.duration || 1)));
  sim.close();
  return reportOf(sim);
}

/** The run so far. */
export function reportOf(sim: Sim): RunReport {
  const { settings, tally, units, shots, hits } = sim.state;
  const { name, seed } = settings;
  const tanks = settings.tanks.map(({ team }, unit) => ({
    team,
    health: units.health[unit],
    shots: shots[unit],
    hits: hits[unit],
  }));
  return { version: 1, name, seed, ticks: sim.tick, hash: sim.hash, ...tally, tanks };
}

/** For a run's `watch`: reports each shot as it ends, of some tanks' gunners or of all. */
export function watchShots(sim: Sim, onShot: (shot: ShotReport) => void, tanks?: number[]): () => void {
  const log = new ShotLog(sim, tanks ?? sim.gunnery.gunners.flatMap((gunner) => gunner?.tank ?? []));
  return () => {
    for (const record of log.observe()) onShot(shotReportOf(record));
  };
}
