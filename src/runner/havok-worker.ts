import { parentPort, workerData } from "node:worker_threads";
import { serveHavok } from "../sim/physics/thread/serve-havok.ts";

await serveHavok(workerData, () => parentPort?.postMessage("ready"));
