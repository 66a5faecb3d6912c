import type { ModuleSource } from "../runner/custom/fault.ts";
import type { RunOptions } from "../runner/run.ts";
import { compileHavokInBrowser } from "./havok.ts";

export async function prepare(): Promise<void> {
  await compileHavokInBrowser();
}

/** Users' code runs only in workers, which the page can stop. A run posts its progress to show that it is alive. */
export async function runOptionsInWorker(predictor?: ModuleSource, driver?: ModuleSource): Promise<RunOptions> {
  const loader = () => import("../runner/custom/load.ts");
  return {
    havok: await compileHavokInBrowser(),
    custom: predictor && (await (await loader()).loadPredictor(predictor)),
    driver: driver && (await (await loader()).loadDriver(driver)),
    oversee(work, fraction) {
      postMessage(fraction);
      work();
    },
  };
}
