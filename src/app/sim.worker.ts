import { expose, transfer } from "comlink";
import type { Command } from "../protocol/command.ts";
import { type Frame, frameBuffers } from "../protocol/frame.ts";
import { lastingEvents } from "../protocol/lasting-events.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import type { ShotRecord } from "../protocol/shot-record.ts";
import type { PredictorSource } from "../runner/custom/fault.ts";
import { recordDriving, type Tape } from "../sim/drivers/tape.ts";
import { captureFrame } from "../sim/frames.ts";
import { ShotLog } from "../sim/inspection/shot-log.ts";
import type { SimSettings } from "../sim/settings.ts";
import { Sim } from "../sim/sim.ts";
import { prepare, runOptionsInWorker } from "./worker-run-options.ts";

/** Milliseconds of stepping after which frames are sent back, however few, so a heavy scene slows and does not freeze. */
const BUDGET = 50;
/** Ten minutes of the user's driving are kept. */
const LONGEST_DRIVE = 600 * TICKS_PER_SECOND;

/** With `inspect`, frames carry a record of each shot by the gunners that are `watched`. */
export type SimRunOptions = { predictor?: PredictorSource; inspect?: boolean; watched?: number[] };

let current: { run: number; sim?: Sim; log?: ShotLog; tape?: Tape } = { run: 0 };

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
    const { havok, custom } = await runOptionsInWorker(options.predictor);
    started.sim = await Sim.create(settings, havok, custom);
    started.sim.watched = options.watched ?? started.sim.watched;
    if (options.inspect) started.log = new ShotLog(started.sim);
    return { scene: started.sim.describeScene(), frame: captureFrame(started.sim) };
  },

  advance(run: number, ticks: number, command: Command): Frame[] {
    const sim = simOf(run);
    if (!sim) return [];
    sim.command = command;
    const frames: Frame[] = [];
    stepUntil(sim, sim.tick + ticks, (records) => frames.push(frameWith(sim, records)));
    return transfer(frames, frameBuffers(frames));
  },

  /** Gives only the last frame on the way to a tick, with the records and craters of those before it. */
  skip(run: number, tick: number): Frame | undefined {
    const sim = simOf(run);
    if (!sim) return undefined;
    const lasting: Frame["events"] = [];
    stepUntil(sim, tick, (records) =>
      lasting.push(...records, ...sim.projectiles.events.filter(({ kind }) => kind === "crater")),
    );
    return { ...captureFrame(sim), events: lastingEvents(lasting) };
  },

  /** From now on commands drive this tank, and what it does is taped. */
  takeWheel(run: number, tank: number): void {
    const sim = simOf(run);
    if (!sim) return;
    sim.takeWheel(tank);
    current.tape = recordDriving(sim.fleet.tanks[tank], sim.tick, LONGEST_DRIVE);
  },

  tape: (): Tape | undefined => current.tape,
};

export type SimWorker = typeof api;

expose(api);
