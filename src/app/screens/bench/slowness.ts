import { milliseconds } from "../../../bench/scale/format.ts";
import { TICK } from "../../../protocol/rules.ts";
import type { Gauges } from "./gauges.ts";

/** Below this fraction of real time, the battle is said to have slowed. */
export const KEEPS_UP = 0.95;
/** Milliseconds. Playback skips no more of the battle than this for one frame, so longer frames slow it. */
const LONGEST_FRAME = 300;

/** Why the battle is running slower than real time. Means decide it, since a few long ticks hardly move a median. */
export function causeOfSlowness(gauges: Gauges): string {
  const [tick, frame] = [gauges.latest("meanTick"), gauges.latest("meanFrame") ?? 0];
  const budget = 1000 * TICK;
  if (tick === null) return "the simulation has not answered";
  const ticks = `a tick takes ${milliseconds(tick)} ms on average`;
  const frames = `a frame takes ${milliseconds(frame)} ms to draw`;
  // The pace that each would allow if it were alone.
  const [byTicks, byFrames] = [budget / tick, LONGEST_FRAME / frame];
  if (byFrames < Math.min(byTicks, 1)) return frames;
  const allowed = milliseconds(budget);
  // As they are printed, so that 16.7 is never said to be over 16.7.
  const fits = (time: number): boolean => Number(milliseconds(time)) <= Number(allowed);
  if (fits(tick)) return `the ticks alone would keep up, but ${frames}, and each must wait for the other`;
  const cause = `${ticks}, and 60 Hz allows ${allowed} ms`;
  return fits(gauges.latest("tick") ?? tick) ? `${cause}. Most ticks are within that, but a few are far over` : cause;
}
