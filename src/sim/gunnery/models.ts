import { Cruiser } from "../../tracking/predictors/cruiser.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { PREDICTORS, type PredictorName, RIVALS } from "../../tracking/predictors/registry.ts";

/** The library's predictors. The sim reports every change of course, so its `auto` need not watch a crowd between them. */
export const MODELS: Record<PredictorName, ModelFactory> = {
  ...PREDICTORS,
  auto: (track, priors, ledger) =>
    track.isExact ? new Cruiser(track, priors, ledger, RIVALS) : PREDICTORS.auto(track, priors, ledger),
};
