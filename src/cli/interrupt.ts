import { setMaxListeners } from "node:events";

/** The exit status of a program that Ctrl-C has stopped. */
const INTERRUPTED = 130;

/** Aborted by the first Ctrl-C, after which a command reports what it has finished. A second one ends the process at once. */
export function listenForCtrlC(): AbortSignal {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  process.once("SIGINT", () => {
    console.error("\nStopped by Ctrl-C. Any figures that follow are for the part that was finished.");
    process.exitCode = INTERRUPTED;
    stop.abort();
  });
  return stop.signal;
}
