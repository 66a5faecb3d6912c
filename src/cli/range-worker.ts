import type { Trial } from "../bench/range/movers.ts";
import { runTrial, type TrialResult } from "../bench/range/range.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";

export default async function runTrialInWorker(trial: Trial): Promise<TrialResult> {
  return runTrial(trial, await compileHavokInNode());
}
