import type { Path } from "../../ballistics/options.ts";
import { cos, sin } from "../../math/elementary.ts";
import { grown } from "../../math/rows.ts";
import { norm } from "../../math/scalar.ts";
import { clone, set, type Vec3 } from "../../math/vec3.ts";
import { SAME_TIME, type Track } from "../track.ts";

export const SAMPLE_SECONDS = 0.1;
/** Samples kept: 205 seconds. A power of two, so that a mask finds a sample's slot. */
const CAPACITY = 2048;
const LAST = CAPACITY - 1;
/** It starts this small and doubles, since most targets are soon gone. */
const FIRST_CAPACITY = 64;
/** Metres. Places are kept from the nearest multiple of this, or single precision would blur a map grid's coordinates. */
const ORIGIN_GRID = 8192;

/** What a sample holds, in the units of `Track`. A grounded target's `y` and `climb` are 0. */
export const Field = {
  x: 0,
  y: 1,
  z: 2,
  heading: 3,
  speed: 4,
  climb: 5,
  turnRate: 6,
  acceleration: 7,
  /** Metres travelled since the history began. */
  odometer: 8,
  /** Seconds since its acceleration or turn rate last changed sharply. */
  steadyFor: 9,
} as const;
const STRIDE = 10;

/** Changes over three samples that count as a new manoeuvre: m/s², rad/s and, for a sharp corner, radians. */
const SHARP_ACCELERATION = 2.5;
const SHARP_TURN = 0.4;
const CORNER = 0.3;

/**
 * A target's recent past, ten samples a second. Samples are numbered from 0, and the oldest are forgotten. Of a stretch
 * on which it coasted, only a few are stored.
 */
export class History {
  /** The newest sample's number. */
  latest = -1;
  /** m/s in any direction, and metres: the target's top speed and its noise, as of the newest sample. */
  topSpeed = 0;
  noise = 0;
  /** Metres: no two samples in a row are further apart. */
  longestStep = 0;
  /** A ring of rows, and the mask that finds a row's place in it. */
  private rows = new Float32Array(FIRST_CAPACITY * STRIDE);
  private mask = FIRST_CAPACITY - 1;
  private latestRow = -1;
  /** By sample, once any has been left out: its row, with a fraction for one that lies between two. */
  private rowsOfSamples: Float32Array | undefined;
  /** Whether the newest sample is of a stretch of coasting, so that those after it can be left out. */
  private isOnStraight = false;
  private latestTime: number;
  private readonly originX: number;
  private readonly originZ: number;
  /** The last two observations, in the order of `Field`. Samples are interpolated between them. */
  private now = new Float64Array(Field.odometer);
  private before = new Float64Array(Field.odometer);
  private beforeTime = -Infinity;

  constructor(readonly track: Track) {
    this.latestTime = track.time - SAMPLE_SECONDS;
    this.originX = Math.round(track.position.x / ORIGIN_GRID) * ORIGIN_GRID;
    this.originZ = Math.round(track.position.z / ORIGIN_GRID) * ORIGIN_GRID;
  }

  get oldest(): number {
    return Math.max(0, this.latest - CAPACITY + 1);
  }

  /** Samples, and so a fraction of one, from the newest to the track's time. */
  get age(): number {
    return Math.max(0, this.track.time - this.latestTime) / SAMPLE_SECONDS;
  }

  get nextDue(): number {
    return this.latestTime + SAMPLE_SECONDS;
  }

  /** The first and last samples from which `horizon` seconds can be replayed. */
  replayable(horizon: number): [first: number, last: number] {
    const newest = this.latest;
    const oldest = newest - CAPACITY + 1;
    // The oldest two seconds may be overwritten while a replay of them is still in use.
    return [oldest > 0 ? oldest + 20 : 1, newest - Math.ceil(horizon / SAMPLE_SECONDS) - 1];
  }

  at(sample: number, field: number): number {
    const { rows, mask, rowsOfSamples } = this;
    if (!rowsOfSamples) return rows[(sample & mask) * STRIDE + field];
    const row = rowsOfSamples[sample & LAST];
    const from = rows[(row & mask) * STRIDE + field];
    return from + (rows[((row + 1) & mask) * STRIDE + field] - from) * (row - (row | 0));
  }

  position(sample: number, out: Vec3): Vec3 {
    const x = this.at(sample, Field.x);
    return set(out, x + this.originX, this.at(sample, Field.y), this.at(sample, Field.z) + this.originZ);
  }

  /** The position between samples; past `newest`, carried on in a straight line. */
  positionBetween(sample: number, newest: number, out: Vec3): Vec3 {
    const along = (field: number): number => this.between(sample, field, newest);
    return set(out, along(Field.x) + this.originX, along(Field.y), along(Field.z) + this.originZ);
  }

  /** All of the newest sample, in the order of `Field`. */
  newest(): Float32Array {
    const at = (this.latestRow & this.mask) * STRIDE;
    return this.rows.subarray(at, at + STRIDE);
  }

  /**
   * Takes in the track's latest update, and writes the samples that have fallen due. A target that `hasCoasted` held its
   * course from the last update until just before this one.
   */
  record(hasCoasted = false): void {
    const { time, velocity, grounded, heading, speed, turnRate, acceleration } = this.track;
    const position = this.track.slidingAt ?? this.track.position;
    const { before: now, now: before } = this;
    now[Field.x] = position.x - this.originX;
    now[Field.y] = grounded ? 0 : position.y;
    now[Field.z] = position.z - this.originZ;
    now[Field.heading] = heading;
    now[Field.speed] = speed;
    now[Field.climb] = grounded ? 0 : velocity.y;
    now[Field.turnRate] = turnRate;
    now[Field.acceleration] = acceleration;
    this.now = now;
    this.before = before;
    this.latestTime = Math.max(this.latestTime, time - CAPACITY * SAMPLE_SECONDS);
    this.isOnStraight &&= hasCoasted;
    while (this.nextDue <= time + SAME_TIME) {
      const due = Math.floor((time + SAME_TIME - this.latestTime) / SAMPLE_SECONDS);
      const steps = this.isOnStraight ? Math.max(1, due) : 1;
      this.latestTime += steps * SAMPLE_SECONDS;
      this.append(Math.max(0, time - this.latestTime) / (time - this.beforeTime), steps, hasCoasted);
      this.isOnStraight = hasCoasted;
    }
    this.beforeTime = time;
  }

  /** Moves on by some samples, and gives the place in `rows` of the last, which alone is stored. */
  private advance(steps: number): number {
    if (steps > 1) this.rowsOfSamples ??= new Float32Array(CAPACITY).map((_, row) => row);
    const { rowsOfSamples, latestRow, oldest } = this;
    const oldestRow = rowsOfSamples ? rowsOfSamples[oldest & LAST] : oldest;
    if (this.mask < LAST && ((latestRow + 1 - (oldestRow | 0)) & LAST) > this.mask) {
      // With two copies, the wider mask finds each row wherever the ring had got to.
      const { rows } = this;
      this.rows = grown(rows, 2 * rows.length);
      this.rows.set(rows, rows.length);
      this.mask = 2 * this.mask + 1;
    }
    for (let step = 1; rowsOfSamples && step <= steps; step++)
      rowsOfSamples[(this.latest + step) & LAST] = (latestRow & LAST) + step / steps;
    this.latest += steps;
    return (++this.latestRow & this.mask) * STRIDE;
  }

  /** `back` is how far the sample lies from the latest observation towards the one before, 0 to 1. */
  private append(back: number, steps: number, hasCoasted: boolean): void {
    const previous = this.latest;
    const at = this.advance(steps);
    const { rows, now, before } = this;
    for (let field = 0; field < now.length; field++)
      rows[at + field] = now[field] + (before[field] - now[field]) * (hasCoasted && field > Field.z ? 1 : back);
    // Halfway round a sharp corner is a heading that the target never had.
    if (Math.abs(now[Field.heading] - before[Field.heading]) > CORNER && back > 0)
      rows[at + Field.heading] = before[Field.heading];
    this.topSpeed = Math.max(this.topSpeed, norm(now[Field.speed], now[Field.climb]));
    this.noise = this.track.noise;
    if (previous < 0) return;
    const moved = (field: number): number => rows[at + field] - this.at(previous, field);
    this.longestStep = Math.max(this.longestStep, norm(norm(moved(Field.x), moved(Field.z)), moved(Field.y)) / steps);
    const seconds = steps * SAMPLE_SECONDS;
    const earlier = steps > 1 ? previous : Math.max(0, previous - 2);
    const sharp =
      Math.abs(rows[at + Field.acceleration] - this.at(earlier, Field.acceleration)) >
        SHARP_ACCELERATION * this.track.scale ||
      Math.abs(rows[at + Field.turnRate] - this.at(earlier, Field.turnRate)) > SHARP_TURN ||
      Math.abs(moved(Field.heading) - rows[at + Field.turnRate] * seconds) > CORNER;
    rows[at + Field.steadyFor] = sharp ? 0 : this.at(previous, Field.steadyFor) + seconds;
    rows[at + Field.odometer] = this.at(previous, Field.odometer) + rows[at + Field.speed] * seconds;
  }

  /** A field between samples; past `newest`, carried on in a straight line. */
  private between(sample: number, field: number, newest: number): number {
    const before = Math.min(Math.floor(sample), newest - 1);
    return this.at(before, field) + (this.at(before + 1, field) - this.at(before, field)) * (sample - before);
  }

  /** What the target did after a past sample, moved and turned to start from where it is now. */
  replay(sample: number): Path {
    const newest = this.latest;
    const start = sample + this.age;
    const position = clone(this.track.position);
    const turned = this.now[Field.heading] - this.between(start, Field.heading, newest);
    // Headings are compared at samples where a corner lies between two, since halfway round it is neither's.
    const cornered = Math.abs(this.at(sample + 1, Field.heading) - this.at(sample, Field.heading)) > CORNER;
    const angle =
      cornered || Math.abs(this.now[Field.heading] - this.at(newest, Field.heading)) > CORNER
        ? this.at(newest, Field.heading) - this.at(sample, Field.heading)
        : turned;
    const sine = sin(angle);
    const cosine = cos(angle);
    const startX = this.between(start, Field.x, newest);
    const startY = this.between(start, Field.y, newest);
    const startZ = this.between(start, Field.z, newest);
    return (time, out) => {
      const then = start + time / SAMPLE_SECONDS;
      const x = this.between(then, Field.x, newest) - startX;
      const y = this.between(then, Field.y, newest) - startY;
      const z = this.between(then, Field.z, newest) - startZ;
      return set(out, position.x + x * cosine + z * sine, position.y + y, position.z + z * cosine - x * sine);
    };
  }
}
