import { InputError } from "../io/error.ts";
import type { Frame } from "../protocol/frame.ts";
import { TICK } from "../protocol/rules.ts";
import type { Scenario } from "../scenario/schema.ts";
import { captureFrame, describeScene } from "../sim/frames.ts";
import { ShotLog } from "../sim/inspection/shot-log.ts";
import type { Sim } from "../sim/sim.ts";
import { packReplay } from "./file.ts";
import { Recorder } from "./recorder.ts";

/** Tanks times seconds. More would not fit in a replay, nor perhaps in memory. */
const MOST_TANK_SECONDS = 100_000;

/** That many tanks take 11 million numbers, and a shell from each every 2 s about as many again. */
const MOST_NUMBERS = 25e6;

/** A replay keeps no gunner's plan, and those are most of a frame's cost. */
function frameOf(sim: Sim): Frame {
  const { watched } = sim;
  sim.watched = [];
  const frame = captureFrame(sim);
  sim.watched = watched;
  return frame;
}

/** Records a sim that has not yet stepped. Call `afterTick` after each step. */
export function recordSim(scenario: Scenario, sim: Sim): { recorder: Recorder; afterTick(): void } {
  const recorder = new Recorder(scenario, describeScene(sim), frameOf(sim));
  const log = new ShotLog(sim, [...scenario.tanks.keys()]);
  return {
    recorder,
    afterTick() {
      const frame = frameOf(sim);
      recorder.addFrame({ ...frame, events: [...frame.events, ...log.observe()] });
    },
  };
}

/** `watch` is for `runScenario`, and `pack` gives the file's bytes once that has ended. */
export function recordRun(scenario: Scenario): { watch(sim: Sim): () => void; pack(): Promise<Uint8Array> } {
  const { tanks, duration, mission } = scenario;
  // A mission may end before its later waves come.
  const present = mission ? tanks.filter(({ wave }) => wave === 1).length : tanks.length;
  if (present * duration > MOST_TANK_SECONDS)
    throw new InputError(
      `${present} tanks for ${duration} s is too much for a replay: tanks × seconds can be ${MOST_TANK_SECONDS} at most`,
    );
  let recorder: Recorder;
  return {
    watch(sim) {
      const recording = recordSim(scenario, sim);
      recorder = recording.recorder;
      return () => {
        recording.afterTick();
        if (recorder.size <= MOST_NUMBERS) return;
        throw new InputError(
          `This run has too many tanks and shells for a replay, which is full after ${Math.floor(sim.tick * TICK)} s. Use fewer, or less time.`,
        );
      };
    },
    pack: () => packReplay(recorder.replay()),
  };
}
