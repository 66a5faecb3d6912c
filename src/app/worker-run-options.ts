import type { PredictorSource } from "../runner/custom/fault.ts";
import type { RunOptions } from "../runner/run.ts";
import { compileHavokInBrowser } from "./havok.ts";

export async function prepare(): Promise<void> {
  await compileHavokInBrowser();
}

/** Users' code runs only in workers, which the page can stop. A run posts its progress to show that it is alive. */
export async function runOptionsInWorker(predictor: PredictorSource | undefined): Promise<RunOptions> {
  return {
    havok: await compileHavokInBrowser(),
    custom: predictor && (await (await import("../runner/custom/load.ts")).loadPredictor(predictor)),
    oversee(work, fraction) {
      postMessage(fraction);
      work();
    },
  };
}
