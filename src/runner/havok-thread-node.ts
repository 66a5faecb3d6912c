import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { threadOptions } from "../io/thread-options.ts";
import type { StartThread } from "../sim/physics/thread/channel.ts";

export const startThreadInNode: StartThread = async (setup) => {
  const { filename, execArgv } = threadOptions("havok-worker", import.meta.url);
  const worker = new Worker(new URL(filename), { execArgv, workerData: setup });
  await once(worker, "message");
  worker.unref();
};
