import * as z from "zod";
import { solverNames } from "../../../ballistics/solvers/registry.ts";
import { BATTLES, FEWEST_GUNNERS, MOST_GUNNERS, TERRAINS, USUAL_LOAD } from "../../../bench/scale/scene.ts";
import { BODY_KINDS } from "../../../sim/settings.ts";
import { PREDICTOR_NAMES } from "../../../tracking/predictors/registry.ts";
import type { StoredFormat } from "../../storage/store.ts";

const SETTINGS_VERSION = 1;

const schema = z.object({
  version: z.literal(SETTINGS_VERSION),
  load: z
    .object({
      gunners: z.int().min(FEWEST_GUNNERS).max(MOST_GUNNERS),
      bodies: z.enum(BODY_KINDS),
      predictor: z.enum(PREDICTOR_NAMES),
      solver: z.enum(solverNames()),
      terrain: z.enum(TERRAINS),
      seed: z.int(),
      battle: z.enum(BATTLES).default(USUAL_LOAD.battle),
    })
    .default(USUAL_LOAD),
  view: z.enum(["close", "middle", "whole"]).default("middle"),
  showsArcs: z.boolean().default(true),
});

export type BenchSettings = z.output<typeof schema>;

export const BENCH_SETTINGS: StoredFormat<BenchSettings> = {
  key: "deflection.bench",
  version: SETTINGS_VERSION,
  schema,
  what: "bench settings",
};
