import { WatchedWorker } from "../../workers/watched-worker.ts";
import type { BenchWorker } from "./bench.worker.ts";

/** Each battle gets a worker of its own. Ending that is the quickest way to stop it, and frees all that it held. */
export function spawnBenchWorker(): WatchedWorker<BenchWorker> {
  return new WatchedWorker(() => new Worker(new URL("./bench.worker.ts", import.meta.url), { type: "module" }));
}
