import { expose, transfer } from "comlink";
import type { BattleSettings } from "../../../bench/scale/scene.ts";
import { type Lap, timeTick } from "../../../bench/scale/stopwatch.ts";
import { startBattle } from "../../../bench/scale/trial.ts";
import { type Frame, frameBuffers } from "../../../protocol/frame.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { captureFrame, describeScene } from "../../../sim/frames.ts";
import type { Sim } from "../../../sim/sim.ts";
import { compileHavokInBrowser } from "../../workers/havok.ts";
import { startThreadInBrowser } from "../../workers/havok-thread.ts";

/** Milliseconds of stepping after which frames are sent back, however few, so a heavy battle slows and does not freeze. */
const BUDGET = 50;
/** Milliseconds of stepping ahead between looks for a request. */
const SLICE = 12;

let sim: Sim | undefined;
let ahead: ReturnType<typeof setTimeout> | undefined;
const ready: { frame: Frame; lap: Lap }[] = [];

function stepUntil(frames: number, milliseconds: number): void {
  const deadline = performance.now() + milliseconds;
  while (sim?.hash === null && ready.length < frames && performance.now() < deadline) ready.push(timeTick(sim));
}

/** While the page draws, the worker makes about as many frames as were last asked for, or it would idle half the time. */
function stepAhead(frames: number): void {
  clearTimeout(ahead);
  ahead = setTimeout(() => {
    stepUntil(frames, SLICE);
    if (sim?.hash === null && ready.length < frames) stepAhead(frames);
  });
}

const api = {
  async prepare(): Promise<void> {
    await compileHavokInBrowser();
  },

  async start(load: BattleSettings): Promise<{ scene: Scene; frame: Frame; threads: number }> {
    sim = await startBattle(load, await compileHavokInBrowser(), startThreadInBrowser);
    sim.watched = [];
    return { scene: describeScene(sim), frame: captureFrame(sim), threads: sim.threads };
  },

  /** Frames after the tick that this gives have the plan of this tank's gunner, or of none for −1. */
  watch(tank: number): number {
    if (sim) sim.watched = tank < 0 ? [] : [tank];
    return sim?.tick ?? 0;
  },

  advance(ticks: number): { frame: Frame; lap: Lap }[] {
    if (ready.length === 0) stepUntil(ticks, BUDGET);
    const sent = ready.splice(0, ticks);
    stepAhead(ticks + 1);
    return transfer(sent, frameBuffers(sent.map(({ frame }) => frame)));
  },
};

export type BenchWorker = typeof api;

expose(api);
