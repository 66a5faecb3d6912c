import { atan2 } from "../../math/elementary.ts";
import { type Quat, quat, standing } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import { lerp, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { distanceBetween, endTimeOf, STRIDE } from "../../recording/recording.ts";

/** The fraction of its length that a target must move before it faces that way. Less would spin it with the noise. */
const TURNING_MOVE = 0.25;

const UP = vec3(0, 1, 0);
const next = vec3();

/** Where a target really was during one segment. A gunner is given its samples one at a time, and never this. */
export class Course {
  readonly count: number;
  readonly end: number;
  /** m/s, from one sample to the next. */
  readonly topSpeed: number = 0;
  /** For each sample, from it and those before it alone. */
  private readonly rotations: Quat[] = [quat()];

  constructor(
    private readonly samples: Float64Array,
    length: number,
  ) {
    this.count = samples.length / STRIDE;
    this.end = endTimeOf(samples);
    for (let from = 0, at = STRIDE; at < samples.length; at += STRIDE) {
      const [x, z] = [samples[at + 1] - samples[from + 1], samples[at + 3] - samples[from + 3]];
      const turns = norm(x, z) > TURNING_MOVE * length;
      this.rotations.push(turns ? standing(atan2(x, z), UP) : this.rotations[at / STRIDE - 1]);
      if (turns) from = at;
      this.topSpeed = Math.max(
        this.topSpeed,
        distanceBetween(samples, at - STRIDE, at) / (samples[at] - samples[at - STRIDE]),
      );
    }
  }

  timeOf(index: number): number {
    return this.samples[STRIDE * index];
  }

  positionOf(index: number, out: Vec3): Vec3 {
    const at = STRIDE * index;
    return set(out, this.samples[at + 1], this.samples[at + 2], this.samples[at + 3]);
  }

  rotationOf(index: number): Quat {
    return this.rotations[index];
  }

  /** The last sample at or before a time, or else the first. */
  indexAt(time: number): number {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.timeOf(middle) <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** On the straight line between two samples. */
  positionAt(time: number, out: Vec3): Vec3 {
    const index = Math.min(this.indexAt(time), this.count - 2);
    const fraction = (time - this.timeOf(index)) / (this.timeOf(index + 1) - this.timeOf(index));
    return lerp(out, this.positionOf(index, out), this.positionOf(index + 1, next), Math.min(1, Math.max(0, fraction)));
  }
}
