import type { ModuleSource } from "../../runner/custom/fault.ts";
import type { RunOptions } from "../../runner/run.ts";
import { compileHavokInBrowser } from "./havok.ts";

export async function prepare(): Promise<void> {
  await compileHavokInBrowser();
}

/** Milliseconds for which a module's address lasts, which is long enough to import it. */
const ADDRESS_LASTS = 60_000;

function publish(code: string): string {
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  setTimeout(() => URL.revokeObjectURL(address), ADDRESS_LASTS);
  return address;
}

/** Users' code runs only in workers, which the page can stop. A run posts its progress to show that it is alive. */
export async function runOptionsInWorker(predictor?: ModuleSource, driver?: ModuleSource): Promise<RunOptions> {
  const loader = () => import("../../runner/custom/load.ts");
  return {
    havok: await compileHavokInBrowser(),
    custom: predictor && (await (await loader()).loadPredictor(predictor, { publish })),
    driver: driver && (await (await loader()).loadDriver(driver, { publish })),
    oversee(work, fraction) {
      postMessage(fraction);
      work();
    },
  };
}
