import { expose } from "comlink";
import { type Outcome, recordMotion, tryGunner } from "../../bench/comparison.ts";
import type { PredictorSource } from "../../bench/custom/fault.ts";
import type { Trial } from "../../bench/range/movers.ts";
import { runTrial, type TrialResult } from "../../bench/range/range.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { Tape } from "../../sim/drivers/tape.ts";
import { prepare, rigInWorker } from "../worker-rig.ts";

type Own = PredictorSource | undefined;

const api = {
  prepare,
  runTrial: async (trial: Trial, own: Own): Promise<TrialResult> => runTrial(trial, await rigInWorker(own)),
  recordMotion: async (scenario: Scenario, driven: Tape | undefined, own: Own): Promise<Tape[]> =>
    recordMotion(scenario, driven, await rigInWorker(own)),
  tryGunner: async (scenario: Scenario, tank: number, tapes: Tape[], own: Own): Promise<Outcome[]> =>
    tryGunner(scenario, tank, tapes, await rigInWorker(own)),
};

export type JobWorker = typeof api;

expose(api);
