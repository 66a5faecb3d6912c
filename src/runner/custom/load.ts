import type { DriverFactory, DriverModule } from "../../sim/drivers/custom-api.ts";
import type { PredictorFactory, PredictorModule } from "../../tracking/predictors/predictor.ts";
import { type Compiled, compile } from "./compile.ts";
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

/** Where to import a module from. Each load has an address of its own, so no state outlives a run. */
function addressOf(source: ModuleSource, compiled: Compiled, host: ModuleHost): { address: string } & Partial<Origin> {
  const { code, needsItsPlace } = compiled;
  const published = host.publish?.(code);
  if (published) return { address: published, tag: published };
  if (needsItsPlace && source.url) {
    host.beforeImports?.();
    const tag = `?deflection=${++loads}`;
    return { address: source.url + tag, tag, url: source.url };
  }
  const tag = `module-${++loads}.js`;
  const inline = `${code}\n//# sourceURL=${tag}`.toWellFormed();
  return { address: `data:text/javascript;charset=utf-8,${encodeURIComponent(inline)}`, tag };
}

async function load(kind: ModuleKind, source: ModuleSource, host: ModuleHost): Promise<[object, Origin]> {
  const { name } = source;
  if (source.isHeld)
    throw moduleFault(
      name,
      "it came from a file or an earlier version, and waits for you to read it and press Run here under Code",
    );
  const compiled = await compile(source);
  if (compiled.importLine && !source.url)
    throw moduleFault(name, `a ${kind} in the page cannot import anything but types`, compiled.importLine);
  const { address, ...place } = addressOf(source, compiled, host);
  const origin = { name, ...place, watch: host.watch };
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
