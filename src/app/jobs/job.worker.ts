import { expose } from "comlink";
import { type Outcome, recordMotion, tryGunner } from "../../runner/comparison.ts";
import type { PredictorSource } from "../../runner/custom/fault.ts";
import { type InspectedShot, inspectShot } from "../../runner/evaluate/inspect.ts";
import { fireAtMovers, type RecordedTrial, type Shots } from "../../runner/evaluate/replay.ts";
import type { Trial } from "../../runner/range/movers.ts";
import { runTrial, type TrialResult } from "../../runner/range/range.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { Tape } from "../../sim/tape.ts";
import { prepare, runOptionsInWorker } from "../worker-run-options.ts";

type Own = PredictorSource | undefined;

const api = {
  prepare,
  fireAtMovers: async (trial: RecordedTrial, own: Own): Promise<Shots[] | undefined> =>
    fireAtMovers(trial, await runOptionsInWorker(own)),
  inspectShot: async (trial: RecordedTrial, time: number, name: string, own: Own): Promise<InspectedShot | undefined> =>
    inspectShot(trial, time, name, await runOptionsInWorker(own)),
  runTrial: async (trial: Trial, own: Own): Promise<TrialResult> => runTrial(trial, await runOptionsInWorker(own)),
  recordMotion: async (scenario: Scenario, driven: Tape | undefined, own: Own): Promise<Tape[]> =>
    recordMotion(scenario, driven, await runOptionsInWorker(own)),
  tryGunner: async (scenario: Scenario, tank: number, tapes: Tape[], own: Own): Promise<Outcome[]> =>
    tryGunner(scenario, tank, tapes, await runOptionsInWorker(own)),
};

export type JobWorker = typeof api;

expose(api);
