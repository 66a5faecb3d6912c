import { Console } from "node:console";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createContext, Script } from "node:vm";
import { Worker } from "node:worker_threads";
import { endlessLoop, PATIENCE, type PredictorSource } from "../runner/custom/fault.ts";
import { addressOf, loadPredictor } from "../runner/custom/load.ts";
import type { RunOptions } from "../runner/run.ts";
import { decodeText } from "../scenario/decode.ts";
import { InputError } from "../scenario/error.ts";
import { suggest } from "../scenario/messages.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { PREDICTOR_NAMES, type PredictorName } from "../tracking/predictors/registry.ts";
import { readBytes, typedPath } from "./files.ts";

export type PredictorFile = PredictorSource & { url: string };

/** A loop outside any function would hang the import itself, so a thread that can be stopped tries it first. */
async function checkThatItLoads(file: PredictorFile): Promise<void> {
  const script = `const { parentPort, workerData } = require("node:worker_threads");
    const answer = () => parentPort.postMessage(0);
    setInterval(() => {}, 1000);
    import(workerData).then(answer, answer);`;
  const workerData = addressOf(file, file.url).url;
  const thread = new Worker(script, { eval: true, workerData, stdout: true, stderr: true, execArgv: [] });
  try {
    await once(thread, "message", { signal: AbortSignal.timeout(PATIENCE * 1000) });
  } catch {
    throw endlessLoop(file.name);
  } finally {
    await thread.terminate();
  }
}

/** What `--predictor` names: a built-in predictor, or a module's file. */
export async function readPredictor(name: string): Promise<PredictorName | PredictorFile> {
  const builtIn = PREDICTOR_NAMES.find((known) => known === name);
  if (builtIn) return builtIn;
  const path = typedPath(name);
  if (!/[./\\]/.test(name) && !existsSync(path))
    throw new InputError(`${name}: no such file or predictor; ${suggest(name, PREDICTOR_NAMES)}`);
  const file = { name, text: decodeText(await readBytes(path, name), name), url: pathToFileURL(path).href };
  await checkThatItLoads(file);
  return file;
}

const callWork = new Script("work()");

/** With a user's predictor, each stretch of the run has a time limit, and what the predictor logs stays out of the report. */
export async function runOptionsFor(
  file?: PredictorFile,
  onProgress?: (fraction: number) => void,
): Promise<RunOptions> {
  const context = file && createContext();
  if (file) globalThis.console = new Console(process.stderr);
  return {
    havok: await compileHavokInNode(),
    custom: file && (await loadPredictor(file, file.url)),
    oversee(work, fraction) {
      onProgress?.(fraction);
      if (!file || !context) return work();
      try {
        callWork.runInContext(Object.assign(context, { work }), { timeout: PATIENCE * 1000 });
      } catch (error) {
        throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? endlessLoop(file.name) : error;
      }
    },
  };
}
