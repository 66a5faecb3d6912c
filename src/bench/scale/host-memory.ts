import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { HostMemory } from "./trial.ts";

let collect: (() => void) | undefined;

/** Node's memory, once its garbage has been collected. */
export function hostMemory(): HostMemory {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc") as () => void;
  // Typed arrays' storage is freed a collection late.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { heap: heapUsed + arrayBuffers, resident: 1024 * process.resourceUsage().maxRSS };
}
