import { hostMemory } from "../bench/scale/host-memory.ts";
import { runTrial, type Trial, type TrialResult } from "../bench/scale/trial.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { Progress } from "./progress.ts";

// Ctrl-C reaches every process of the terminal. The parent hears it, and ends this one.
process.on("SIGINT", () => {});

export default async function runTrialInWorker(trial: Trial): Promise<TrialResult> {
  const progress = new Progress(" ");
  const result = await runTrial(trial, await compileHavokInNode(), {
    progress: (fraction) => progress.update(fraction),
    memory: hostMemory,
  });
  progress.finish();
  return result;
}
