import { type Command, NO_COMMAND, type StampedCommand } from "../../protocol/command.ts";
import type { Frame } from "../../protocol/frame.ts";
import { lastingEvents } from "../../protocol/lasting-events.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Sight } from "../../protocol/status.ts";
import type { SimSettings } from "../../sim/settings.ts";
import { Playback } from "./playback.ts";
import type { SimRunOptions, SimWorker } from "./sim.worker.ts";
import { WatchedWorker, type Workload } from "./watched-worker.ts";

/** Every seat's commands, as far as they are known. */
type Turns = { readonly latestTick: number; between(afterTick: number, untilTick: number): StampedCommand[] };

export type StartOptions = SimRunOptions & {
  /** The first seat's, whenever more ticks are wanted. `withBots` gives any other seats to bots. */
  command?(): Command;
  withBots?: boolean;
  /** In place of those two: the run then goes no further than these. */
  turns?: Turns;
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
    const { from = 0, mostFrames, predictor, driver, inspect, watched, seat, turns } = options;
    const { worker } = this;
    // The last run's code may be in an endless loop, which must not hold up this one.
    if ((this.load.predictor || this.load.driver) && worker.isBusy) worker.stop(new Error("The run was replaced."));
    const run = ++this.runs;
    const load = { tanks: settings.tanks.length, predictor, driver };
    this.load = load;
    this.wheelToTake = undefined;
    try {
      let { scene, frame } = await worker.call(load, (api) =>
        api.start(run, settings, { predictor, driver, inspect, watched, seat }),
      );
      while (run === this.runs && frame.tick < from && frame.hash === null) {
        const later = await worker.resume(load, (api) => api.skip(run, from));
        if (!later) return undefined;
        frame = { ...later, events: lastingEvents([...frame.events, ...later.events]) };
      }
      if (run !== this.runs) return undefined;
      let givenUntil = frame.tick;
      const fetchFrames = async (ticks: number): Promise<Frame[]> => {
        const { tick } = playback.frameHistory.latest;
        const until = Math.min(tick + ticks, turns?.latestTick ?? Infinity);
        if (run !== this.runs || until <= tick) return [];
        const given = turns?.between(givenUntil, until) ?? this.ownCommands(tick + 1, scene, options);
        givenUntil = Math.max(givenUntil, until);
        const commands = given.map((stamped) => options.record?.(stamped) ?? stamped);
        return worker
          .resume(load, (api) => api.advance(run, until - tick, commands))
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

  /** What the sight would show if a command held now. */
  preview(command: Command): Promise<Sight | undefined> {
    const run = this.runs;
    return this.worker.resume(this.load, (api) => api.preview(run, command));
  }

  private ownCommands(tick: number, { players }: Scene, { command, withBots }: StartOptions): StampedCommand[] {
    const own = { tick, seat: 0, command: command?.() ?? NO_COMMAND, takeWheel: this.wheelToTake };
    this.wheelToTake = undefined;
    const others = withBots && tick === 1 ? [...players.keys()].slice(1) : [];
    return [own, ...others.map((seat) => ({ tick, seat, command: { ...NO_COMMAND, autopilot: true as const } }))];
  }
}
