import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { captureFrame, describeScene } from "../../sim/frames.ts";
import { setUp } from "../../sim/testing/play.ts";

/** Runs a scenario for some ticks, and gives what would have crossed from the worker. */
export async function runFor(ticks, scenario, beforeTick = (_sim) => {}) {
  const sim = await setUp(scenario);
  const scene = structuredClone(describeScene(sim));
  const frames = [structuredClone(captureFrame(sim))];
  while (sim.tick < ticks) {
    beforeTick(sim);
    sim.step();
    frames.push(structuredClone(captureFrame(sim)));
  }
  const history = new FrameHistory(frames[0], Infinity);
  history.add(frames.slice(1), 0);
  return {
    scene,
    frames,
    at: (tick) => new InterpolatedFrame(history, tick),
    tickOf: (isWanted) => frames.findIndex(({ events }) => events.some(isWanted)),
  };
}
