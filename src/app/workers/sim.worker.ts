import { expose, transfer } from "comlink";
import type { Command, StampedCommand } from "../../protocol/command.ts";
import { type Frame, frameBuffers } from "../../protocol/frame.ts";
import { lastingEvents } from "../../protocol/lasting-events.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { ShotRecord } from "../../protocol/shot-record.ts";
import type { Sight } from "../../protocol/status.ts";
import type { Modules } from "../../runner/custom/fault.ts";
import { captureFrame, describeScene } from "../../sim/frames.ts";
import { ShotLog } from "../../sim/inspection/shot-log.ts";
import type { SimSettings } from "../../sim/settings.ts";
import { Sim } from "../../sim/sim.ts";
import { prepare, runOptionsInWorker } from "./worker-run-options.ts";

/** Milliseconds of stepping after which frames are sent back, however few, so a heavy scene slows and does not freeze. */
const BUDGET = 50;

/** With `inspect`, frames carry a record of each shot by the gunners that are `watched`. They show the first `seat` by default. */
export type SimRunOptions = Modules & { inspect?: boolean; watched?: number[]; seat?: number };

let current: { run: number; sim?: Sim; log?: ShotLog } = { run: 0 };

const simOf = (run: number): Sim | undefined => (current.run === run ? current.sim : undefined);

/** Steps towards a tick for as long as the budget allows. */
function stepUntil(sim: Sim, tick: number, afterTick: (records: ShotRecord[]) => void): void {
  const deadline = performance.now() + BUDGET;
  while (sim.hash === null && sim.tick < tick && performance.now() < deadline) {
    sim.step();
    afterTick(current.log?.observe() ?? []);
  }
}

function frameWith(sim: Sim, records: ShotRecord[]): Frame {
  const frame = captureFrame(sim);
  if (records.length > 0) frame.events = [...frame.events, ...records];
  return frame;
}

const api = {
  prepare,

  /** Replaces the run in progress. `run` names the new one in later calls. */
  async start(run: number, settings: SimSettings, options: SimRunOptions): Promise<{ scene: Scene; frame: Frame }> {
    const started: typeof current = { run };
    current = started;
    const { havok, custom, driver } = await runOptionsInWorker(options.predictor, options.driver);
    started.sim = await Sim.create(settings, havok, custom, driver);
    started.sim.watched = options.watched ?? started.sim.watched;
    started.sim.seat = options.seat ?? 0;
    if (options.inspect) started.log = new ShotLog(started.sim);
    return { scene: describeScene(started.sim), frame: captureFrame(started.sim) };
  },

  /** Takes commands for ticks to come, and steps on. It may stop short, and those that are left then wait. */
  advance(run: number, ticks: number, commands: StampedCommand[]): Frame[] {
    const sim = simOf(run);
    if (!sim) return [];
    for (const stamped of commands) sim.submit(stamped);
    const frames: Frame[] = [];
    stepUntil(sim, sim.tick + ticks, (records) => frames.push(frameWith(sim, records)));
    return transfer(frames, frameBuffers(frames));
  },

  preview(run: number, command: Command): Sight | undefined {
    const sim = simOf(run);
    return sim?.gunnery.players[sim.seat].preview(command);
  },

  /** Gives only the last frame on the way to a tick, with the records and craters of those before it. */
  skip(run: number, tick: number): Frame | undefined {
    const sim = simOf(run);
    if (!sim) return undefined;
    const lasting: Frame["events"] = [];
    stepUntil(sim, tick, (records) =>
      lasting.push(...records, ...sim.state.events.filter(({ kind }) => kind === "crater")),
    );
    return { ...captureFrame(sim), events: lastingEvents(lasting) };
  },
};

export type SimWorker = typeof api;

expose(api);
