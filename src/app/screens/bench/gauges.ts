import type { Lap } from "../../../bench/scale/stopwatch.ts";
import { TICK } from "../../../protocol/rules.ts";
import { median } from "../../../runner/statistics.ts";

/** Seconds on the clock that each reading sums up, and the readings that are kept. */
const SPAN = 0.5;
const KEPT = 60;
/** The latest ticks, which the 99th percentile is taken over. */
const RECENT_TICKS = 300;

/** Times are medians, in milliseconds. They are null for a span in which no tick came. */
export type GaugeValues = {
  /** Seconds for which the battle has been playing. */
  at: number;
  tick: number | null;
  havok: number | null;
  /** These two are means, which are what set the pace. */
  meanTick: number | null;
  meanFrame: number;
  /** From one frame to the next, and the part of that spent in the page's own script. */
  frame: number;
  script: number;
  /** Seconds of battle shown for each on the clock. */
  pace: number;
};

/** Turns each tick's and each frame's times into readings that are slow enough to read. */
export class Gauges {
  readings: GaugeValues[] = [];
  private recentTicks: number[] = [];
  private laps: Lap[] = [];
  private frames: { seconds: number; script: number; ticks: number }[] = [];
  private clock = 0;

  get p99(): number | null {
    return this.recentTicks.toSorted((a, b) => a - b)[Math.ceil(0.99 * this.recentTicks.length) - 1] ?? null;
  }

  /** The mean of a figure over the last two seconds' readings. */
  latest(figure: Exclude<keyof GaugeValues, "at">): number | null {
    const values = this.readings.slice(-4).flatMap((reading) => reading[figure] ?? []);
    return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
  }

  addLaps(laps: Lap[]): void {
    this.laps.push(...laps);
  }

  /** A frame that came `seconds` after the last, took `script` milliseconds, and moved the battle on by `ticks`. */
  addFrame(seconds: number, script: number, ticks: number): void {
    const { frames, laps } = this;
    frames.push({ seconds, script, ticks });
    const span = frames.reduce((sum, frame) => sum + frame.seconds, 0);
    if (span < SPAN) return;
    this.clock += span;
    const ticked = laps.map((lap) => lap.tick);
    const shown = frames.reduce((sum, frame) => sum + frame.ticks, 0);
    const reading = {
      at: this.clock,
      tick: laps.length > 0 ? median(ticked) : null,
      havok: laps.length > 0 ? median(laps.map((lap) => lap.havok)) : null,
      meanTick: laps.length > 0 ? ticked.reduce((sum, each) => sum + each) / laps.length : null,
      meanFrame: (1000 * span) / frames.length,
      frame: 1000 * median(frames.map((frame) => frame.seconds)),
      script: median(frames.map((frame) => frame.script)),
      pace: (shown * TICK) / span,
    };
    this.readings = [...this.readings, reading].slice(-KEPT);
    this.recentTicks = [...this.recentTicks, ...ticked].slice(-RECENT_TICKS);
    this.laps = [];
    this.frames = [];
  }
}
