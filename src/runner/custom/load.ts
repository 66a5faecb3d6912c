import type { DriverFactory, DriverModule } from "../../sim/drivers/custom-api.ts";
import type { PredictorFactory, PredictorModule } from "../../tracking/predictors/predictor.ts";
import { compile } from "./compile.ts";
import { blame, type CallWatch, type ModuleKind, type ModuleSource, moduleFault, type Origin } from "./fault.ts";
import { guardDriver } from "./guard-driver.ts";
import { guardPredictor } from "./guard-predictor.ts";
import { factoryOf } from "./version.ts";

/** What the place where a module runs can do for it. */
export type ModuleHost = {
  watch?: CallWatch;
  /** Readies it for a file that imports others. */
  beforeImports?(): void;
  /** Gives code an address that stack traces show. Without it the code names itself in a comment, which Safari ignores. */
  publish?(code: string): string;
};

let loads = 0;

/** Each load has an address of its own, so no state outlives a run. */
async function load(kind: ModuleKind, source: ModuleSource, host: ModuleHost): Promise<[object, Origin]> {
  const { name, url } = source;
  const { code, importLine } = await compile(source);
  if (importLine && !url) throw moduleFault(name, `a ${kind} in the page cannot import anything but types`, importLine);
  const published = host.publish?.(code);
  const tag = published ?? (importLine ? `?deflection=${++loads}` : `${kind}-${++loads}.js`);
  const origin = { name, url: importLine ? url : undefined, tag, watch: host.watch };
  const inline = `${code}\n//# sourceURL=${tag}`.toWellFormed();
  const address =
    published ?? (importLine ? url + tag : `data:text/javascript;charset=utf-8,${encodeURIComponent(inline)}`);
  if (importLine) host.beforeImports?.();
  host.watch?.enter();
  try {
    return [await import(/* @vite-ignore */ address), origin];
  } catch (thrown) {
    throw blame(origin, thrown);
  } finally {
    host.watch?.leave();
  }
}

export async function loadPredictor(source: ModuleSource, host: ModuleHost = {}): Promise<PredictorFactory> {
  const [module, origin] = await load("predictor", source, host);
  return guardPredictor(factoryOf("predictor", module as PredictorModule, source.name), origin);
}

export async function loadDriver(source: ModuleSource, host: ModuleHost = {}): Promise<DriverFactory> {
  const [module, origin] = await load("driver", source, host);
  return guardDriver(factoryOf("driver", module as DriverModule, source.name), origin);
}
