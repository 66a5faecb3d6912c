import { dot, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { Regression } from "../regression.ts";
import { MotionFeatures, PRIORS } from "./motion-features.ts";
import { MomentField, type MotionLog } from "./motion-log.ts";

/** An error counts as an outlier from about this many times the target's usual one, squared. */
const OUTLIER = 2.6;
/** How noisy an example is taken to be, for each second of horizon over which it overlaps with the next ones. */
const NOISE = 2.5;
/** Keeps a target that has been foreseen exactly from seeming free of noise. It is in the units of `usualError`. */
const LEAST_ERROR = 0.04;
/** Examples that the usual error remembers. */
const ERROR_MEMORY = 100;
/** Every so many examples, the fit forgets this fraction of what it is sure of. */
const FORGETTING = { examples: 16, fraction: 0.014 };
/** The fraction that it forgets of what it takes from another fit. */
const DOUBT = 0.3;

const features = /* @__PURE__ */ new MotionFeatures();
const answer = /* @__PURE__ */ vec3();
const error = /* @__PURE__ */ vec3();

/**
 * Seconds by which a correction to the velocity is multiplied, to give the stray from a straight course after `seconds`.
 * It grows as an acceleration's does at first, and later as a velocity's, since no manoeuvre lasts.
 */
export function reach(seconds: number): number {
  return (seconds * (seconds + 0.3)) / (seconds + 1.5);
}

/** Learns how a target strays from a straight course over one horizon: a robust regression for each of its own axes. */
export class MotionFit {
  /** Its teacher's, until it has an example to learn from. */
  private regressions: Regression[];
  private isBorrowing: boolean;
  /** The next moment to learn from, and the first that may be a horizon later. */
  private next = 0;
  private later = 0;
  /** The mean square root of its errors, in radii. A few large ones hardly move it. */
  private usualError = 1;
  private examples = 3;

  /** It starts from a `teacher`'s weights, or else from the priors. */
  constructor(
    readonly horizon: number,
    teacher?: MotionFit,
  ) {
    this.regressions = teacher?.regressions ?? PRIORS.map((prior) => new Regression(prior));
    this.isBorrowing = teacher !== undefined;
  }

  /** m/s, in the world's frame: see `reach`. */
  correction(moment: Float64Array, horizon: number, out: Vec3): Vec3 {
    const { x: across, y, z: along } = this.answerFor(moment, horizon);
    const { forwardX, forwardZ } = features;
    return set(out, along * forwardX + across * forwardZ, y, along * forwardZ - across * forwardX);
  }

  /** Learns from each logged moment whose outcome has become known since the last call. */
  train(log: MotionLog, radius: number): void {
    const { horizon } = this;
    for (this.next = Math.max(this.next, log.oldest); this.next < log.latest; this.next++) {
      const due = log.timeOf(this.next) + horizon;
      this.later = Math.max(this.later, this.next + 1);
      while (this.later <= log.latest && log.timeOf(this.later) < due) this.later++;
      if (this.later > log.latest) return;
      const moment = log.moment(this.next);
      const { x, y, z } = log.positionAt(due, this.later, error);
      const stray = (reached: number, axis: number): number =>
        (reached - moment[MomentField.position + axis] - moment[MomentField.velocity + axis] * horizon) /
        reach(horizon);
      this.learn(moment, set(error, stray(x, 0), stray(y, 1), stray(z, 2)), radius / reach(horizon));
    }
  }

  /** In the target's frame: x is across its course, and z along it. */
  private answerFor(moment: Float64Array, horizon: number): Vec3 {
    const [along, across, up] = features.read(moment, horizon).byAxis;
    const { regressions } = this;
    return set(answer, regressions[1].predict(across), regressions[2].predict(up), regressions[0].predict(along));
  }

  /** `truth` is the correction that would have been exact, and `tolerance` the m/s by which one may be out and still hit. */
  private learn(moment: Float64Array, { x, y, z }: Vec3, tolerance: number): void {
    if (this.isBorrowing) this.regressions = this.regressions.map((regression) => regression.clone(DOUBT));
    this.isBorrowing = false;
    const { horizon, regressions } = this;
    const given = this.answerFor(moment, horizon);
    const { forwardX, forwardZ, byAxis } = features;
    set(error, x * forwardZ - z * forwardX - given.x, y - given.y, x * forwardX + z * forwardZ - given.z);
    const squaredMiss = dot(error, error) / (tolerance * tolerance);
    const isStill = features.speed + Math.abs(moment[MomentField.velocity + 1]) < tolerance / 100;
    if (isStill || !(squaredMiss < Infinity)) return;
    this.examples = Math.min(this.examples + 1, ERROR_MEMORY);
    this.usualError += (Math.sqrt(Math.sqrt(squaredMiss)) - this.usualError) / this.examples;
    const usual = this.usualError + LEAST_ERROR;
    // A miss is a miss however wide, so outliers count for little, and the fit goes to the likeliest outcome.
    const outlier = 1 + squaredMiss / (OUTLIER * usual * usual);
    const variance = NOISE * (horizon + 0.3) * tolerance * tolerance * usual * outlier * outlier;
    regressions[0].update(byAxis[0], error.z, variance);
    regressions[1].update(byAxis[1], error.x, variance);
    regressions[2].update(byAxis[2], error.y, variance);
    if (this.next % FORGETTING.examples === 0)
      for (const regression of regressions) regression.forget(FORGETTING.fraction);
  }
}
