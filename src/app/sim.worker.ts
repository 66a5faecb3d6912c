import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { expose, transfer } from "comlink";
import { type Frame, frameBuffers } from "../protocol/frame.ts";
import type { Scene } from "../protocol/scene.ts";
import { captureFrame } from "../sim/frames.ts";
import type { SimSettings } from "../sim/settings.ts";
import { Sim } from "../sim/sim.ts";

/** Milliseconds of stepping after which frames are sent back, however few, so a heavy scene slows and does not freeze. */
const BUDGET = 50;

async function compileHavok(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(havokUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not streamed, which would need every host to serve the file with the right type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    const cause = error instanceof WebAssembly.CompileError ? "the file is damaged" : (error as Error).message;
    throw new Error(
      `The Havok physics engine (HavokPhysics.wasm) could not be loaded: ${cause}. Check your connection and reload.`,
    );
  }
}

let havok: Promise<WebAssembly.Module> | undefined;
let current: { run: number; sim?: Sim } = { run: 0 };

const api = {
  /** Replaces the run in progress. `run` names the new one in later calls. */
  async start(run: number, settings: SimSettings): Promise<{ scene: Scene; frame: Frame }> {
    const started: typeof current = { run };
    current = started;
    havok ??= compileHavok();
    started.sim = await Sim.create(settings, await havok);
    return { scene: started.sim.describeScene(), frame: captureFrame(started.sim) };
  },

  advance(run: number, ticks: number): Frame[] {
    const sim = current.run === run ? current.sim : undefined;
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
