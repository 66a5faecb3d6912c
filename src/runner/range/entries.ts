import { CUSTOM, type PredictorChoice } from "../../tracking/predictors/registry.ts";
import type { ModuleSource, Modules } from "../custom/fault.ts";
import type { MoverName, RangeTrial } from "./movers.ts";
import { type RangeResult, type RangeTrialResult, runRange } from "./range.ts";

/** A row or a column of the range: what it is called, what is run for it, and the user's module, if it is one. */
export type RangeEntry<Choice> = { label: string; choice: Choice; module?: ModuleSource };

/** The user's own go first, so that a fault in one shows at once. One alone is "custom", and several go by their names. */
function entries<Choice extends string>(own: ModuleSource[], standIn: Choice, builtIn: Choice[]): RangeEntry<Choice>[] {
  return [
    ...own.map((module) => ({ label: own.length > 1 ? module.name : CUSTOM, choice: standIn, module })),
    ...[...new Set(builtIn)].filter((choice) => choice !== CUSTOM).map((choice) => ({ label: choice, choice })),
  ];
}

export function predictorEntries(own: ModuleSource[], builtIn: PredictorChoice[]): RangeEntry<PredictorChoice>[] {
  return entries(own, CUSTOM, builtIn);
}

/** A user's driver starts where the dodger does. */
export function moverEntries(own: ModuleSource[], builtIn: MoverName[]): RangeEntry<MoverName>[] {
  return entries(own, "dodger", builtIn);
}

/** One cell of the range, or nothing if `run` skips any of its trials. */
export async function runPair(
  mover: RangeEntry<MoverName>,
  predictor: RangeEntry<PredictorChoice>,
  { seeds, duration }: { seeds: number; duration: number },
  run: (trial: RangeTrial, modules: Modules) => Promise<RangeTrialResult | undefined>,
): Promise<RangeResult | undefined> {
  const settings = { movers: [mover.choice], predictors: [predictor.choice], seeds, duration };
  const { results } = await runRange(settings, (trial) =>
    run(trial, { predictor: predictor.module, driver: mover.module }),
  );
  return results[0] && { ...results[0], mover: mover.label, predictor: predictor.label };
}
