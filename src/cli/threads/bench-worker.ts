import { hostMemory } from "../../bench/scale/host-memory.ts";
import { runScaleTrial, type ScaleTrial, type ScaleTrialResult } from "../../bench/scale/trial.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { Progress } from "../output/progress.ts";

// Ctrl-C reaches every process of the terminal. The parent hears it, and ends this one.
process.on("SIGINT", () => {});

export default async function runTrialInWorker(trial: ScaleTrial): Promise<ScaleTrialResult> {
  const progress = new Progress(" ");
  const result = await runScaleTrial(trial, await compileHavokInNode(), {
    progress: (fraction) => progress.update(fraction),
    memory: hostMemory,
  });
  progress.finish();
  return result;
}
