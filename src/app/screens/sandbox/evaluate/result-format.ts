import * as z from "zod";
import type { EvaluationReport } from "../../../../runner/evaluate/evaluate.ts";
import { SOLVERS } from "../../../../runner/evaluate/settings.ts";
import { numbers } from "../../../jobs/result-formats.ts";
import type { ResultFormat } from "../../../jobs/result-log.ts";

/** The report is missing until the work has ended. The recordings and their shots are too large to keep. */
export type EvaluationData = { report?: EvaluationReport };

const [number, text, maybe] = [z.number(), z.string(), z.number().nullable()];
const rate = { predictor: text, speed: number, rate: maybe, rateLow: number, rateHigh: number };
const result = z.object({ ...rate, ...numbers("shots", "hits", "movingShots", "movingHits"), medianMiss: maybe });
const tenth = z.object(numbers("from", "to", "shots", "hits", "stated", "rate"));

const recording = z.object({
  ...{ source: text, columns: z.record(text, text), timeUnit: text, unit: text, up: text },
  ...numbers("movers", "samples", "duration", "step", "pathLength", "topSpeed"),
  assumed: z.array(z.enum(["timeUnit", "unit"])),
  notes: z.array(text),
});

const report = z.object({
  version: z.literal(1),
  recordings: z.array(recording).min(1),
  size: z.tuple([number, number, number]),
  ...numbers("distance", "reload", "gravity", "movers"),
  solver: z.enum(SOLVERS),
  results: z.array(result),
  calibration: z.array(z.object({ predictor: text, tenths: z.array(tenth) })),
  search: z
    .object({
      wanted: number,
      predictor: text,
      speed: maybe,
      speedLow: maybe,
      speedHigh: maybe,
      tried: z.array(result).min(1),
    })
    .optional(),
  recommendation: z
    .object({
      ...rate,
      runnerUp: z.object({ predictor: text, leadLow: number, leadHigh: number }).optional(),
      call: text,
    })
    .nullable(),
  partial: z.literal(true).optional(),
});

export const EVALUATIONS: ResultFormat<EvaluationData> = {
  name: "evaluations",
  what: "evaluations",
  data: z.object({ report: report.optional() }),
};
