import { TICK } from "../../protocol/rules.ts";
import type { PredictorChoice } from "../../tracking/predictors/registry.ts";
import { withDriver } from "../custom/assign.ts";
import { type RunOptions, simulate } from "../run.ts";
import { meanInterval, median, wilsonInterval } from "../statistics.ts";
import { type MoverName, type RangeTrial, trialScenario } from "./movers.ts";

export type RangeSettings = { movers: MoverName[]; predictors: PredictorChoice[]; seeds: number; duration: number };

export type RangeTrialResult = { shots: number; hits: number; misses: number[]; firstHit: number };

export type RangeResult = {
  mover: string;
  predictor: string;
  shots: number;
  hits: number;
  /** These five are fractions, 0 to 1: the hit rate, its 95% interval, and the worst and best seed's rate. */
  rate: number;
  rateLow: number;
  rateHigh: number;
  worstSeed: number;
  bestSeed: number;
  /** Metres from the hull, among the shots that missed; null if none did. */
  medianMiss: number | null;
  /** Seconds until every seed had scored a hit; null if one never did. */
  firstHit: number | null;
};

export type RangeReport = { version: 1; seeds: number; duration: number; results: RangeResult[] };

/** A user's driver, if there is one, takes the mover's place. */
export async function runRangeTrial(trial: RangeTrial, runOptions: RunOptions): Promise<RangeTrialResult> {
  const misses: number[] = [];
  let firstHit = Infinity;
  const scenario = runOptions.driver ? withDriver(trialScenario(trial)) : trialScenario(trial);
  const { shots, hits } = await simulate(scenario, runOptions, (sim) => () => {
    for (const event of sim.state.events) {
      if (event.kind !== "impact") continue;
      if (event.miss) misses.push(event.miss.distance);
      else firstHit = Math.min(firstHit, sim.tick * TICK);
    }
  });
  return { shots, hits, misses, firstHit };
}

function summarise(mover: MoverName, predictor: PredictorChoice, trials: RangeTrialResult[]): RangeResult {
  const shots = trials.reduce((sum, trial) => sum + trial.shots, 0);
  const hits = trials.reduce((sum, trial) => sum + trial.hits, 0);
  const rates = trials.map((trial) => trial.hits / (trial.shots || 1));
  // One trial's shots share a route and what has been learnt of it, so the interval must also cover how seeds differ.
  const intervals = [wilsonInterval(hits, shots), meanInterval(rates)];
  const misses = trials.flatMap((trial) => trial.misses);
  const firstHit = Math.max(...trials.map((trial) => trial.firstHit));
  return {
    mover,
    predictor,
    shots,
    hits,
    rate: hits / (shots || 1),
    rateLow: Math.max(0, Math.min(...intervals.map(([low]) => low))),
    rateHigh: Math.min(1, Math.max(...intervals.map(([, high]) => high))),
    worstSeed: Math.min(...rates),
    bestSeed: Math.max(...rates),
    medianMiss: misses.length > 0 ? median(misses) : null,
    firstHit: firstHit < Infinity ? firstHit : null,
  };
}

/** Hands every trial to `run` at once; it decides where and how many at a time. A pair is left out if `run` skips any of its trials. */
export async function runRange(
  settings: RangeSettings,
  run: (trial: RangeTrial) => Promise<RangeTrialResult | undefined>,
): Promise<RangeReport> {
  const { movers, predictors, seeds, duration } = settings;
  const results = movers.flatMap((mover) =>
    predictors.map(async (predictor) => {
      const trials = Array.from({ length: seeds }, (_, index) => run({ mover, predictor, seed: index + 1, duration }));
      const finished = (await Promise.all(trials)).filter((trial) => trial !== undefined);
      return finished.length === seeds ? [summarise(mover, predictor, finished)] : [];
    }),
  );
  return { version: 1, seeds, duration, results: (await Promise.all(results)).flat() };
}
