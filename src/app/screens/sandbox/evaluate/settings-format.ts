import * as z from "zod";
import type { ReadOptions } from "../../../../recording/options.ts";
import type { EvaluationReport } from "../../../../runner/evaluate/evaluate.ts";
import { DEFAULT_SETUP, SOLVERS } from "../../../../runner/evaluate/settings.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../../tracking/predictors/registry.ts";
import { numbers } from "../../../jobs/result-formats.ts";
import type { StoredFormat } from "../../../storage/store.ts";

const SETTINGS_VERSION = 1;

const settingsSchema = z.object({
  version: z.literal(SETTINGS_VERSION),
  setup: z
    .object({
      size: z.tuple([z.number(), z.number(), z.number()]),
      ...numbers("distance", "reload", "gravity"),
      solver: z.enum(SOLVERS),
    })
    .prefault(DEFAULT_SETUP),
  /** Left out, they follow the distance. */
  speeds: z.array(z.number()).optional(),
  predictors: z.array(z.enum([...PREDICTOR_NAMES, CUSTOM as PredictorChoice])).default([...PREDICTOR_NAMES]),
  /** A percentage. */
  hitRate: z.number().optional(),
  /** What the user has said of files, by a fingerprint of those files. */
  readings: z.record(z.string(), z.looseObject({}) as z.ZodType<ReadOptions>).default({}),
});

export type EvaluateSettings = z.output<typeof settingsSchema>;

export const EVALUATE_SETTINGS: StoredFormat<EvaluateSettings> = {
  key: "deflection.evaluate",
  version: SETTINGS_VERSION,
  schema: settingsSchema,
  what: "settings for Evaluate",
};

/** Those that give a report again. */
export function settingsOfReport(report: EvaluationReport): Partial<EvaluateSettings> {
  const { size, distance, reload, gravity, solver, results, search } = report;
  const choiceOf = (name: string): PredictorChoice => PREDICTOR_NAMES.find((known) => known === name) ?? CUSTOM;
  return {
    setup: { size, distance, reload, gravity, solver },
    speeds: [...new Set(results.map(({ speed }) => speed))],
    predictors: [...new Set(results.map(({ predictor }) => choiceOf(predictor)))],
    hitRate: search && Number((100 * search.wanted).toPrecision(12)),
  };
}
