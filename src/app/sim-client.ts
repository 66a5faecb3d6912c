import { type Remote, wrap } from "comlink";
import { type Command, NO_COMMAND } from "../protocol/command.ts";
import type { SimSettings } from "../sim/settings.ts";
import { Playback } from "./playback.ts";
import type { SimWorker } from "./sim.worker.ts";

/** The page's end of the worker that runs the sim. */
export class SimClient {
  private readonly worker: Remote<SimWorker>;
  private runs = 0;

  constructor(private readonly onFault: (error: unknown) => void) {
    const worker = new Worker(new URL("./sim.worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", ({ message }) =>
      onFault(new Error(`The simulation stopped: ${message ?? "its script could not be loaded"}.`)),
    );
    this.worker = wrap(worker);
  }

  /** Starts a run in place of the last. Gives nothing if yet another was started meanwhile. */
  async start(settings: SimSettings, command = (): Command => NO_COMMAND): Promise<Playback | undefined> {
    const run = ++this.runs;
    const { scene, frame } = await this.worker.start(run, settings);
    if (run !== this.runs) return undefined;
    return new Playback(scene, frame, (ticks) =>
      this.worker.advance(run, ticks, command()).catch((error) => {
        this.onFault(error);
        return [];
      }),
    );
  }
}
