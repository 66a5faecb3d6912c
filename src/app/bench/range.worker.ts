import { expose } from "comlink";
import type { Trial } from "../../bench/range/movers.ts";
import { runTrial, type TrialResult } from "../../bench/range/range.ts";
import { compileHavokInBrowser } from "../havok.ts";

const run = async (trial: Trial): Promise<TrialResult> => runTrial(trial, await compileHavokInBrowser());

export type RangeWorker = typeof run;

expose(run);
