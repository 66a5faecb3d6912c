import type { Random } from "../../math/random.ts";
import { grown } from "../../math/rows.ts";
import { Experience } from "../../tracking/experience.ts";
import { type Forecaster, ModelRunner } from "../../tracking/forecaster.ts";
import { Ledger } from "../../tracking/ledger.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { Sensor } from "../../tracking/sensor.ts";
import { SAME_TIME, type Track } from "../../tracking/track.ts";
import type { Tracker } from "../../tracking/tracker.ts";
import type { Bounds } from "../battlefield.ts";

/** Where sensors get their readings: a game's lists, or the sim's own columns. */
export interface Readings {
  /** Seconds. */
  readonly time: number;
  createTracker(unit: number, sensor: Sensor | undefined, experience: Experience): Tracker;
  /** Shows a tracker the unit as it is now. One that may have `missed` frames is first shown the frame before. */
  feed(tracker: Tracker, unit: number, missed: boolean): void;
  /** Whether the last two frames are too little to tell how it moves. */
  needsEveryFrame(unit: number): boolean;
  /** A unit's present motion, without any tracker's knowing. It is good until the next call. */
  glance(unit: number): Track;
}

/** A sensor's faults. `noise` is in metres and m/s, and `delay` in seconds. */
export type SensorQuality = { noise: number; delay: number; random(unit: number): Random };

/** What one gunner sees with. */
export type Senses = { trackers: Trackers; createModel: ModelFactory; bounds: Bounds | undefined };

/** Seconds. A predictor that learns is brought up to date more often than this. */
const FRESH = 0.11;

/** One kind of sensor's trackers. Gunners whose sensors are alike share them, and all that they learn. */
export class Trackers {
  readonly byUnit: (Tracker | undefined)[] = [];
  private readonly experience = new Experience();

  /** An exact sensor has no `quality`. */
  constructor(
    private readonly sensors: Sensors,
    readonly quality?: SensorQuality,
  ) {}

  /** As it was last brought up to date. This changes nothing, for a unit that is being followed. */
  of(unit: number): Tracker {
    return this.byUnit[unit] ?? this.current(unit);
  }

  /** Brought up to this frame. The unit is followed from now on. */
  current(unit: number): Tracker {
    const { sensors, quality, byUnit } = this;
    const { readings } = sensors;
    let tracker = byUnit[unit];
    if (!(tracker && quality)) {
      const sensor = quality && new Sensor(quality.noise, quality.delay, quality.random(unit));
      while (byUnit.length <= unit) byUnit.push(undefined);
      tracker = byUnit[unit] ??= readings.createTracker(unit, sensor, this.experience);
      this.feed(tracker, unit);
    }
    sensors.follow(unit);
    return tracker;
  }

  feed(tracker: Tracker, unit: number): void {
    const { readings } = this.sensors;
    const seenAt = tracker.sampler?.seenAt ?? tracker.track.time;
    if (this.quality || seenAt < readings.time - SAME_TIME) readings.feed(tracker, unit, !this.quality);
  }

  /** For an overlay: a forecaster that is about as fresh as `current`'s, and that is got without any tracker knowing. */
  watched(unit: number, createModel: ModelFactory): Forecaster {
    const { readings } = this.sensors;
    const real = this.byUnit[unit]?.existing(createModel);
    const isFresh = real && (real.isCoasting || readings.time - real.track.time <= FRESH);
    if (real && (isFresh || this.quality || readings.needsEveryFrame(unit))) return real;
    const track = readings.glance(unit).clone();
    track.topSpeed = Math.max(track.topSpeed, real?.track.topSpeed ?? 0);
    const forecaster = new ModelRunner(track, createModel, new Ledger());
    forecaster.observe();
    return forecaster;
  }
}

/**
 * Feeds the trackers of the units that gunners have asked about, and no others. An exact sensor reports one only when a
 * gunner asks, a predictor has something due, or the unit is jolted or stops coasting.
 */
export class Sensors {
  readonly exact: Trackers = new Trackers(this);
  /** The units that have a tracker. */
  readonly followed = new Set<number>();
  private readonly kinds: Trackers[] = [this.exact];
  /** Seconds, by unit: when its next report is due. NaN for one that is not followed. */
  private dueTimes = new Float64Array(0);
  /** By unit: 1 if a report is also due when it leaves its course. */
  private coasting = new Int32Array(0);
  private readonly asked: number[] = [];

  constructor(readonly readings: Readings) {}

  /** The first gunner to use a kind of sensor gives it its random errors. */
  withQuality(quality: SensorQuality): Trackers {
    const { noise, delay } = quality;
    if (noise === 0 && delay === 0) return this.exact;
    const known = this.kinds.find((kind) => kind.quality?.noise === noise && kind.quality.delay === delay);
    return known ?? this.kinds[this.kinds.push(new Trackers(this, quality)) - 1];
  }

  follow(unit: number): void {
    if (unit >= this.dueTimes.length) {
      this.dueTimes = grown(this.dueTimes, 2 * unit + 1, Number.NaN);
      this.coasting = grown(this.coasting, 2 * unit + 1);
    }
    if (Number.isNaN(this.dueTimes[unit])) this.followed.add(unit);
    this.dueTimes[unit] = Infinity;
    this.asked.push(unit);
  }

  isFollowed(unit: number): boolean {
    return unit < this.dueTimes.length && !Number.isNaN(this.dueTimes[unit]);
  }

  /** Call it after a gunner's turn. What that asked of a predictor may have given it more to look out for. */
  reschedule(): void {
    for (const unit of this.asked) if (this.isFollowed(unit)) this.schedule(unit);
    this.asked.length = 0;
  }

  isDue(unit: number, time: number): boolean {
    return unit < this.dueTimes.length && time + SAME_TIME >= this.dueTimes[unit];
  }

  isCoasting(unit: number): boolean {
    return unit < this.coasting.length && this.coasting[unit] === 1;
  }

  /** Call it at most once a frame for a unit. Trackers teach their kind, so the order of the calls matters. */
  report(unit: number): void {
    for (const kind of this.kinds) {
      const tracker = kind.byUnit[unit];
      if (tracker) kind.feed(tracker, unit);
    }
    this.schedule(unit);
  }

  /** Whether a shot at the unit has yet to be judged. */
  isAwaited(unit: number): boolean {
    return this.kinds.some(({ byUnit }) => byUnit[unit]?.isAwaited);
  }

  /** Judges the shots that were about to land on a unit that has gone. */
  close(unit: number): void {
    const tracker = this.exact.byUnit[unit];
    if (tracker) this.exact.feed(tracker, unit);
    for (const { byUnit } of this.kinds) byUnit[unit]?.close();
  }

  forget(unit: number): void {
    if (!this.followed.delete(unit)) return;
    for (const { byUnit } of this.kinds) if (byUnit[unit]) byUnit[unit] = undefined;
    this.dueTimes[unit] = Number.NaN;
    this.coasting[unit] = 0;
  }

  private schedule(unit: number): void {
    let due = this.readings.needsEveryFrame(unit) ? -Infinity : Infinity;
    for (const { byUnit, quality } of this.kinds) {
      const tracker = byUnit[unit];
      if (tracker) due = Math.min(due, quality ? -Infinity : tracker.nextDue);
    }
    this.dueTimes[unit] = due;
    this.coasting[unit] = Number(this.exact.byUnit[unit]?.isCoasting ?? false);
  }
}
