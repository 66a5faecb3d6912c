import { expose, transfer } from "comlink";
import type { Command } from "../protocol/command.ts";
import { type Frame, frameBuffers } from "../protocol/frame.ts";
import type { Scene } from "../protocol/scene.ts";
import { captureFrame } from "../sim/frames.ts";
import type { SimSettings } from "../sim/settings.ts";
import { Sim } from "../sim/sim.ts";
import { compileHavokInBrowser } from "./havok.ts";

/** Milliseconds of stepping after which frames are sent back, however few, so a heavy scene slows and does not freeze. */
const BUDGET = 50;

let current: { run: number; sim?: Sim } = { run: 0 };

const api = {
  /** Replaces the run in progress. `run` names the new one in later calls. */
  async start(run: number, settings: SimSettings): Promise<{ scene: Scene; frame: Frame }> {
    const started: typeof current = { run };
    current = started;
    started.sim = await Sim.create(settings, await compileHavokInBrowser());
    return { scene: started.sim.describeScene(), frame: captureFrame(started.sim) };
  },

  advance(run: number, ticks: number, command: Command): Frame[] {
    const sim = current.run === run ? current.sim : undefined;
    if (sim) sim.command = command;
    const frames: Frame[] = [];
    const deadline = performance.now() + BUDGET;
    while (sim?.hash === null && frames.length < ticks && performance.now() < deadline) {
      sim.step();
      frames.push(captureFrame(sim));
    }
    return transfer(frames, frameBuffers(frames));
  },
};

export type SimWorker = typeof api;

expose(api);
