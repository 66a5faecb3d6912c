import type { PredictorSource } from "../bench/custom/fault.ts";
import type { Rig } from "../bench/run.ts";
import { compileHavokInBrowser } from "./havok.ts";

export async function prepare(): Promise<void> {
  await compileHavokInBrowser();
}

/** Users' code runs only in workers, which the page can stop. A run posts its progress to show that it is alive. */
export async function rigInWorker(predictor: PredictorSource | undefined): Promise<Rig> {
  return {
    havok: await compileHavokInBrowser(),
    custom: predictor && (await (await import("../bench/custom/load.ts")).loadPredictor(predictor)),
    oversee(work, share) {
      postMessage(share);
      work();
    },
  };
}
