import { hostMemory } from "../../bench/scale/host-memory.ts";
import { runScaleTrial, type ScaleTrial, type ScaleTrialResult } from "../../bench/scale/trial.ts";
import { startThreadInNode } from "../../runner/havok-thread-node.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { Progress } from "../output/progress.ts";

// Ctrl-C reaches every process of the terminal. The parent hears it, and ends this one.
process.on("SIGINT", () => {});

export default async function runTrialInWorker(trial: ScaleTrial & { threads: number }): Promise<ScaleTrialResult> {
  const progress = new Progress(" ");
  const onlooker = { progress: (fraction: number) => progress.update(fraction), memory: hostMemory };
  const startThread = trial.threads > 1 ? startThreadInNode : undefined;
  const result = await runScaleTrial(trial, await compileHavokInNode(), onlooker, startThread);
  progress.finish();
  return result;
}
