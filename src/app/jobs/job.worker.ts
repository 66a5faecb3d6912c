import { expose } from "comlink";
import { runScaleTrial, type ScaleTrial } from "../../bench/scale/trial.ts";
import { type ContestKind, runContest } from "../../bench/squad/contest.ts";
import { createRandom } from "../../math/random.ts";
import { recordMotion, tryGunner } from "../../runner/comparison.ts";
import type { ModuleSource, Modules } from "../../runner/custom/fault.ts";
import type { DrivingScript } from "../../runner/driving-script.ts";
import { fireAtMovers, type RecordedTrial } from "../../runner/evaluate/firing.ts";
import { inspectShot, type ListedShot } from "../../runner/evaluate/inspect.ts";
import { spanOf } from "../../runner/evaluate/queues.ts";
import type { RangeTrial } from "../../runner/range/movers.ts";
import { runRangeTrial } from "../../runner/range/range.ts";
import { type RunOptions, simulate } from "../../runner/run.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { compileHavokInBrowser } from "../workers/havok.ts";
import { startThreadInBrowser } from "../workers/havok-thread.ts";
import { prepare, runOptionsInWorker } from "../workers/worker-run-options.ts";
import { readRecordings } from "./read-recordings.ts";

const optionsFor = ({ predictor, driver }: Modules): Promise<RunOptions> => runOptionsInWorker(predictor, driver);

/** A miss is inspected by running its trial again, so a user's predictor must draw the same random numbers both times. */
function repeatableOptions(
  { queues: [queue] }: RecordedTrial,
  predictor: ModuleSource | undefined,
): Promise<RunOptions> {
  const random = createRandom(1, JSON.stringify([queue.source, queue.movers[0].id, spanOf(queue)]));
  Math.random = () => random.between();
  return optionsFor({ predictor });
}

/** Milliseconds: when the page is next told of progress. */
let progressDue = 0;

function progress(fraction: number): void {
  if (performance.now() < progressDue) return;
  progressDue = performance.now() + 200;
  postMessage(fraction);
}

const api = {
  prepare,
  readRecordings,
  fireAtMovers: async (trial: RecordedTrial, predictor: ModuleSource | undefined) =>
    fireAtMovers(trial, await repeatableOptions(trial, predictor)),
  inspectShot: async (trial: RecordedTrial, shot: ListedShot, name: string, predictor: ModuleSource | undefined) =>
    inspectShot(trial, shot, name, await repeatableOptions(trial, predictor)),
  runScenario: async (scenario: Scenario, own: Modules) => simulate(scenario, await optionsFor(own)),
  runRangeTrial: async (trial: RangeTrial, own: Modules) => runRangeTrial(trial, await optionsFor(own)),
  recordMotion: async (scenario: Scenario, driven: DrivingScript | undefined, own: Modules) =>
    recordMotion(scenario, driven, await optionsFor(own)),
  tryGunner: async (scenario: Scenario, tank: number, scripts: DrivingScript[], own: Modules) =>
    tryGunner(scenario, tank, scripts, await optionsFor(own)),
  timeBattle: async (trial: ScaleTrial) =>
    runScaleTrial(trial, await compileHavokInBrowser(), { progress }, startThreadInBrowser),
  timeSquad: (kind: ContestKind, seconds: number) => runContest(1, kind, seconds, { progress }),
};

export type JobWorker = typeof api;

expose(api);
