import type { Frame } from "../../protocol/frame.ts";
import { captureFrame } from "../../sim/frames.ts";
import type { Sim } from "../../sim/sim.ts";
import { PHASES } from "../../sim/systems/schedule.ts";

export const PARTS = [...PHASES, "frame"] as const;
export type TickPart = (typeof PARTS)[number];

/** Milliseconds: a whole tick, and each of its parts. */
export type Lap = Record<TickPart | "tick", number>;

/** One tick, its frame included. */
export function timeTick(sim: Sim): { frame: Frame; lap: Lap } {
  const lap = { tick: 0, drive: 0, havok: 0, read: 0, judge: 0, gunnery: 0, frame: 0 };
  const start = performance.now();
  let last = start;
  const end = (part: TickPart): void => {
    const now = performance.now();
    lap[part] += now - last;
    last = now;
  };
  sim.step(end);
  const frame = captureFrame(sim);
  end("frame");
  lap.tick = last - start;
  return { frame, lap };
}
