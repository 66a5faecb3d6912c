import * as z from "zod";
import type { ScaleReport } from "../../bench/scale/report.ts";
import type { ResultFormat } from "./result-log.ts";

export const numbers = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, z.number()])) as Record<Name, z.ZodNumber>;

const scene = z.object({ name: z.string(), seed: z.number() });
const rate = numbers("shots", "hits", "rate", "rateLow", "rateHigh");

const shot = z.object({
  ...numbers("time", "miss", "ahead", "right", "shooter", "target", "range", "flightTime"),
  hit: z.boolean(),
  cause: z.string(),
  predictor: z.string(),
});

/** `from` and `to` are the seconds between which shots count. An entrant has shots once it has run. */
const comparison = z.object({
  scene,
  ...numbers("from", "to"),
  /** The target's, to draw its hull under the shots. */
  size: z.object(numbers("x", "y", "z")).optional(),
  entrants: z.array(z.object({ name: z.string(), shots: z.array(shot).optional() })),
});

/** `setting` is the name that the command knows, and `label` the page's. */
const sweep = z.object({
  scene,
  setting: z.string(),
  label: z.string(),
  values: z.array(z.number()),
  results: z.array(z.object({ value: z.number(), ...rate })),
  hasWrecks: z.boolean(),
});

const range = z.object({
  ...numbers("seeds", "duration"),
  movers: z.array(z.string()),
  predictors: z.array(z.string()),
  results: z.array(
    z.object({
      mover: z.string(),
      predictor: z.string(),
      ...rate,
      ...numbers("worstSeed", "bestSeed"),
      medianMiss: z.number().nullable(),
      firstHit: z.number().nullable(),
    }),
  ),
});

/** `controls` is a script's numbers in single precision, as base64. */
const drive = z.object({ ...numbers("tank", "skipped", "ticks"), team: z.string(), controls: z.base64() });

/** The report has its own version, and is kept as it was made. This is what the page reads of it. */
const timing = z.object(numbers("median", "p99"));
const benchShown = z.object({
  results: z.array(
    z.object({ gunners: z.number(), hitRate: z.number().nullable(), tickMs: timing, bareStepMs: timing }),
  ),
});
const bench = z.custom<ScaleReport>((report) => benchShown.safeParse(report).success);

export type ComparisonData = z.output<typeof comparison>;
export type SweepData = z.output<typeof sweep>;
export type RangeData = z.output<typeof range>;
export type DriveData = z.output<typeof drive>;

export const COMPARISONS: ResultFormat<ComparisonData> = { name: "comparison", what: "comparisons", data: comparison };
export const SWEEPS: ResultFormat<SweepData> = { name: "sweep", what: "sweeps", data: sweep };
export const RANGES: ResultFormat<RangeData> = { name: "range", what: "range results", data: range };
export const DRIVES: ResultFormat<DriveData> = { name: "drive", what: "drives", data: drive };
export const BENCHES: ResultFormat<ScaleReport> = { name: "bench", what: "bench results", data: bench };
