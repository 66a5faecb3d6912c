import { vec3 } from "../../math/vec3.ts";
import { HULL, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { Sensor } from "../../tracking/sensor.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { createRandom } from "../random.ts";
import type { Arena } from "./arena.ts";

/** One kind of sensor's trackers. Gunners whose sensors are alike share them, and all that they learn. */
export type Trackers = {
  /** Changes nothing for a tank that has been asked about before. */
  of(tank: number): Tracker;
  /** The same, brought up to this tick. */
  current(tank: number): Tracker;
};

const NEVER = 0x7fffffff;

const observation = { time: 0.5, position: vec3(), velocity: vec3(), heading: 0.5 };

/**
 * Feeds the trackers. An exact sensor reports a tank only when its course changes, a predictor has something due, or a
 * gunner asks: a track carries a steady course on by itself, and most of a crowd is on one.
 */
export class SensorSystem {
  readonly exact: Trackers;
  private readonly trackers: Tracker[];
  /** By tank: the tick of its last report, and that of its next if it holds its course. */
  private readonly reportedTicks: Int32Array;
  private readonly dueTicks: Int32Array;
  private readonly asked: number[] = [];
  private readonly byQuality = new Map<string, Trackers>();
  private readonly imperfect: { tank: number; tracker: Tracker }[] = [];

  /** `streams` has, by tank, the number that its noise is drawn by. */
  constructor(
    private readonly arena: Arena,
    private readonly seed: number,
    private readonly streams: number[],
  ) {
    this.trackers = streams.map(() => new Tracker(HULL, true));
    this.reportedTicks = new Int32Array(streams.length).fill(-1);
    this.dueTicks = new Int32Array(streams.length);
    this.exact = {
      of: (tank) => this.trackers[tank],
      current: (tank) => {
        if (this.reportedTicks[tank] !== arena.tick) this.report(tank, false);
        this.asked.push(tank);
        return this.trackers[tank];
      },
    };
  }

  /** `noise` is in metres and m/s, `delay` in seconds. Such a sensor follows a tank from when it is first asked about. */
  withQuality(noise: number, delay: number): Trackers {
    const delayTicks = Math.round(delay * TICKS_PER_SECOND);
    if (noise === 0 && delayTicks === 0) return this.exact;
    const known = new Map<number, Tracker>();
    const follow = (tank: number): Tracker => {
      const sensor = new Sensor(noise, delayTicks * TICK, createRandom(this.seed, "sensor", this.streams[tank]));
      const tracker = new Tracker(HULL, true, sensor);
      known.set(tank, tracker);
      this.imperfect.push({ tank, tracker });
      this.feed(tracker, tank, "now");
      return tracker;
    };
    const of = (tank: number): Tracker => known.get(tank) ?? follow(tank);
    const quality = `${noise} ${delayTicks}`;
    const trackers = this.byQuality.get(quality) ?? { of, current: of };
    this.byQuality.set(quality, trackers);
    return trackers;
  }

  observe(): void {
    const { dueTicks, asked } = this;
    const { tick, motion } = this.arena;
    // What was asked of a predictor may have given it more to look out for.
    for (const tank of asked) this.schedule(tank);
    asked.length = 0;
    for (let tank = 0; tank < dueTicks.length; tank++) {
      if (!motion.isPresent(tank)) continue;
      const hasChanged = motion.hasChangedCourse(tank);
      if (hasChanged || tick >= dueTicks[tank]) this.report(tank, hasChanged);
    }
    for (const { tank, tracker } of this.imperfect) if (motion.isAlive(tank)) this.feed(tracker, tank, "now");
  }

  private report(tank: number, hasChanged: boolean): void {
    const { tick } = this.arena;
    // The change came in this tick alone, and must not be spread over those that were left out.
    if (hasChanged && this.reportedTicks[tank] < tick - 1) this.feed(this.trackers[tank], tank, "before");
    this.feed(this.trackers[tank], tank, "now");
    this.reportedTicks[tank] = tick;
    this.schedule(tank);
  }

  private schedule(tank: number): void {
    const due = Math.ceil(this.trackers[tank].nextDue * TICKS_PER_SECOND - 1e-3);
    this.dueTicks[tank] = Math.max(0, Math.min(due, NEVER));
  }

  private feed(tracker: Tracker, tank: number, when: "before" | "now"): void {
    const { tick, motion } = this.arena;
    observation.time = (when === "now" ? tick : tick - 1) * TICK;
    motion.read(tank, when, observation);
    tracker.observe(observation);
  }
}
