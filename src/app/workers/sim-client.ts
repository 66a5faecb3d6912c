import { type Command, NO_COMMAND } from "../../protocol/command.ts";
import type { Frame } from "../../protocol/frame.ts";
import { lastingEvents } from "../../protocol/lasting-events.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { SimSettings } from "../../sim/settings.ts";
import type { Tape } from "../../sim/tape.ts";
import { Playback } from "./playback.ts";
import type { SimRunOptions, SimWorker } from "./sim.worker.ts";
import { WatchedWorker, type Workload } from "./watched-worker.ts";

/** Ten minutes of the user's driving are kept. */
const LONGEST_DRIVE = 600 * TICKS_PER_SECOND;

export type StartOptions = SimRunOptions & {
  command?(): Command;
  /** The tick of the first frame. Those before it are run but not kept. */
  from?: number;
  mostFrames?: number;
};

/** The page's end of the worker that runs the sim. */
export class SimClient {
  private readonly worker = new WatchedWorker<SimWorker>(
    () => new Worker(new URL("./sim.worker.ts", import.meta.url), { type: "module" }),
  );
  private runs = 0;
  private wheelToTake: Tape | undefined;
  private load: Workload = { tanks: 0 };

  /** Starts a run in place of the last. Gives nothing if yet another was started meanwhile. */
  async start(settings: SimSettings, options: StartOptions = {}): Promise<Playback | undefined> {
    const { command = () => NO_COMMAND, from = 0, mostFrames, predictor, driver, inspect, watched } = options;
    const { worker } = this;
    // The last run's code may be in an endless loop, which must not hold up this one.
    if ((this.load.predictor || this.load.driver) && worker.isBusy) worker.stop(new Error("The run was replaced."));
    const run = ++this.runs;
    const load = { tanks: settings.tanks.length, predictor, driver };
    this.load = load;
    this.wheelToTake = undefined;
    try {
      let { scene, frame } = await worker.call(load, (api) =>
        api.start(run, settings, { predictor, driver, inspect, watched }),
      );
      while (run === this.runs && frame.tick < from && frame.hash === null) {
        const later = await worker.resume(load, (api) => api.skip(run, from));
        if (!later) return undefined;
        frame = { ...later, events: lastingEvents([...frame.events, ...later.events]) };
      }
      if (run !== this.runs) return undefined;
      let tape: Tape | undefined;
      const fetchFrames = async (ticks: number): Promise<Frame[]> => {
        if (run !== this.runs) return [];
        const stamped = {
          tick: playback.frameHistory.latest.tick + 1,
          command: command(),
          takeWheel: this.wheelToTake?.tank,
        };
        if (this.wheelToTake) tape = Object.assign(this.wheelToTake, { skipped: stamped.tick - 1 });
        this.wheelToTake = undefined;
        try {
          const { frames, taped } = await worker.resume(load, (api) => api.advance(run, ticks, stamped));
          tape?.controls.push(...taped.slice(0, 2 * LONGEST_DRIVE - tape.controls.length));
          return frames;
        } catch (error) {
          if (run === this.runs) throw error;
          return [];
        }
      };
      const playback = new Playback(scene, frame, fetchFrames, mostFrames);
      return playback;
    } catch (error) {
      if (run === this.runs) throw error;
      return undefined;
    }
  }

  /** From the next tick that is asked for, commands drive this tank. Gives the tape of that, which grows as the run goes on. */
  takeWheel(tank: number): Tape {
    this.wheelToTake = { tank, skipped: 0, controls: [] };
    return this.wheelToTake;
  }
}
