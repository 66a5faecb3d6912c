import type { StartThread } from "../../sim/physics/thread/channel.ts";

const start: StartThread = (setup) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./havok.worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", () => resolve());
    worker.addEventListener("error", ({ message }) =>
      reject(new Error(`Havok's thread could not start: ${message ?? "its script could not be loaded"}.`)),
    );
    worker.postMessage(setup);
  });

/** Only a page that its host has isolated may share memory between threads. */
export const startThreadInBrowser = crossOriginIsolated && navigator.hardwareConcurrency > 1 ? start : undefined;
