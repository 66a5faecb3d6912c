import type { Trial } from "../runner/range/movers.ts";
import { runTrial, type TrialResult } from "../runner/range/range.ts";
import { type PredictorFile, runOptionsFor } from "./predictor.ts";

// Ctrl-C reaches every process of the terminal. The parent hears it, and ends this one.
process.on("SIGINT", () => {});

export default async function runTrialInWorker(task: { trial: Trial; file?: PredictorFile }): Promise<TrialResult> {
  return runTrial(task.trial, await runOptionsFor(task.file));
}
