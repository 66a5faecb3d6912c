import { Auto } from "./auto.ts";
import { learned } from "./learned.ts";
import type { ModelFactory } from "./model.ts";
import { direct, linear } from "./straight.ts";
import { turn } from "./turn.ts";

/** A predictor listed here can be named in a scenario, is tried on the range, and competes in `auto`. */
const RIVALS = { direct, linear, turn };
const SINGLE = { ...RIVALS, learned };

export type PredictorName = keyof typeof SINGLE | "auto";

export const PREDICTORS: Record<PredictorName, ModelFactory> = {
  ...SINGLE,
  auto: (track, priors) => new Auto(track, priors, RIVALS),
};

export const PREDICTOR_NAMES = Object.keys(PREDICTORS) as PredictorName[];

/** Stands for the predictor that whoever runs a scenario supplies. A scenario never holds its code. */
export const CUSTOM = "custom";

export type PredictorChoice = PredictorName | typeof CUSTOM;
