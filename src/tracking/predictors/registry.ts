import { reject } from "../../ballistics/validate.ts";
import { Auto } from "./auto.ts";
import { learned } from "./learned.ts";
import type { ModelFactory } from "./model.ts";
import { adaptModule } from "./module-adapter.ts";
import { PasserBy } from "./passer-by.ts";
import type { PredictorFactory } from "./predictor.ts";
import { direct, linear } from "./straight.ts";
import { turn } from "./turn.ts";

/** These compete in `auto`, beside its own members. */
export const RIVALS = { direct, linear, turn };

export type PredictorName = keyof typeof RIVALS | "learned" | "auto";

export const auto: ModelFactory = (track, priors, ledger) =>
  new (track.isInCrowd ? PasserBy : Auto)(track, priors, ledger, RIVALS);

/** A predictor listed here can be named in a scenario, and is tried on the range. */
export const PREDICTORS: Record<PredictorName, ModelFactory> = { direct, linear, turn, learned, auto };

export const PREDICTOR_NAMES = /* @__PURE__ */ Object.keys(PREDICTORS) as PredictorName[];

export function readPredictor(predictor: PredictorName | PredictorFactory): ModelFactory {
  if (typeof predictor === "function") return adaptModule(predictor);
  if (PREDICTOR_NAMES.includes(predictor)) return PREDICTORS[predictor];
  return reject("predictor", `one of ${PREDICTOR_NAMES.join(", ")}, or a predictor module's default export`, predictor);
}

/** Stands for the predictor that whoever runs a scenario supplies. A scenario never holds its code. */
export const CUSTOM = "custom";

export type PredictorChoice = PredictorName | typeof CUSTOM;
