import type { Path } from "../../ballistics/index.ts";
import { cos, sin } from "../../math/elementary.ts";
import { clone, set } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { Beat } from "./paced.ts";
import type { Sighting } from "./predictor.ts";

const TICKS_PER_SAMPLE = 6;
export const SAMPLE_SECONDS: number = TICKS_PER_SAMPLE * TICK;
/** Samples kept: 205 seconds. A power of two, so that a mask finds a sample's slot. */
const CAPACITY = 2048;

/** What a sample holds, in the units of `Sighting`. */
export const Field = {
  x: 0,
  z: 1,
  heading: 2,
  speed: 3,
  turnRate: 4,
  acceleration: 5,
  /** Metres driven since the history began. */
  odometer: 6,
  /** Seconds since its acceleration or turn rate last changed sharply. */
  steadyFor: 7,
} as const;
const STRIDE = 8;

/** Changes over three samples that count as a new manoeuvre: m/s² and rad/s. */
const SHARP_ACCELERATION = 2.5;
const SHARP_TURN = 0.4;

/** A target's recent past, ten samples a second. Samples are numbered from 0, and the oldest are forgotten. */
export class History {
  /** The newest sample's number. */
  latest = -1;
  private readonly rows = new Float32Array(CAPACITY * STRIDE);
  readonly beat: Beat;

  constructor(private readonly sighting: Sighting) {
    this.beat = new Beat(TICKS_PER_SAMPLE, sighting.tick);
  }

  get oldest(): number {
    return Math.max(0, this.latest - CAPACITY + 1);
  }

  /** Seconds since the newest sample. */
  get age(): number {
    return this.beat.ticksSince(this.sighting.tick) * TICK;
  }

  at(sample: number, field: number): number {
    return this.rows[(sample & (CAPACITY - 1)) * STRIDE + field];
  }

  /** All of a sample, in the order of `Field`. */
  row(sample: number): Float32Array {
    const at = (sample & (CAPACITY - 1)) * STRIDE;
    return this.rows.subarray(at, at + STRIDE);
  }

  record(): void {
    const { tick, position, heading, speed, turnRate, acceleration } = this.sighting;
    if (this.beat.ticksSince(tick) > 0) return;
    const before = this.latest++;
    const earlier = Math.max(0, before - 2);
    const sharp =
      Math.abs(acceleration - this.at(earlier, Field.acceleration)) > SHARP_ACCELERATION ||
      Math.abs(turnRate - this.at(earlier, Field.turnRate)) > SHARP_TURN;
    const steadyFor = sharp || before < 0 ? 0 : this.at(before, Field.steadyFor) + SAMPLE_SECONDS;
    const odometer = this.at(before, Field.odometer) + speed * SAMPLE_SECONDS;
    const row = [position.x, position.z, heading, speed, turnRate, acceleration, odometer, steadyFor];
    this.rows.set(row, (this.latest & (CAPACITY - 1)) * STRIDE);
  }

  /** A field between samples; past the newest, carried on in a straight line. */
  private between(sample: number, field: number, newest: number): number {
    const before = Math.min(Math.floor(sample), newest - 1);
    return this.at(before, field) + (this.at(before + 1, field) - this.at(before, field)) * (sample - before);
  }

  /** What the target did after a past sample, moved and turned to start from where it is now. */
  replay(sample: number): Path {
    const newest = this.latest;
    const start = sample + this.age / SAMPLE_SECONDS;
    const position = clone(this.sighting.position);
    const turned = this.sighting.heading - this.between(start, Field.heading, newest);
    const sine = sin(turned);
    const cosine = cos(turned);
    const startX = this.between(start, Field.x, newest);
    const startZ = this.between(start, Field.z, newest);
    return (time, out) => {
      const x = this.between(start + time / SAMPLE_SECONDS, Field.x, newest) - startX;
      const z = this.between(start + time / SAMPLE_SECONDS, Field.z, newest) - startZ;
      return set(out, position.x + x * cosine + z * sine, position.y, position.z + z * cosine - x * sine);
    };
  }
}
