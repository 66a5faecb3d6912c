import { type Command, NO_COMMAND, type StampedCommand } from "../../protocol/command.ts";
import type { Frame } from "../../protocol/frame.ts";
import { lastingEvents } from "../../protocol/lasting-events.ts";
import type { SimSettings } from "../../sim/settings.ts";
import { Playback } from "./playback.ts";
import type { SimRunOptions, SimWorker } from "./sim.worker.ts";
import { WatchedWorker, type Workload } from "./watched-worker.ts";

export type StartOptions = SimRunOptions & {
  command?(): Command;
  /** Sees each command once it has its tick, and gives the one that the sim is to get. */
  record?(stamped: StampedCommand): StampedCommand;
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
  private wheelToTake: number | undefined;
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
      const fetchFrames = async (ticks: number): Promise<Frame[]> => {
        if (run !== this.runs) return [];
        const given = {
          tick: playback.frameHistory.latest.tick + 1,
          seat: 0,
          command: command(),
          takeWheel: this.wheelToTake,
        };
        const stamped = options.record?.(given) ?? given;
        this.wheelToTake = undefined;
        return worker
          .resume(load, (api) => api.advance(run, ticks, stamped))
          .catch((error) => (run === this.runs ? Promise.reject(error) : []));
      };
      const playback = new Playback(scene, frame, fetchFrames, mostFrames);
      return playback;
    } catch (error) {
      if (run === this.runs) throw error;
      return undefined;
    }
  }

  /** From the next tick that is asked for, commands drive this tank, and frames have its `steering`. */
  takeWheel(tank: number): void {
    this.wheelToTake = tank;
  }
}
