import { clamp, norm } from "../../math/scalar.ts";
import type { Prior } from "../regression.ts";
import { MomentField, SPANS } from "./motion-log.ts";

// docs/gunnery.md says what these were fitted on.

/** For any axis. "Gain" is a velocity less its average over the next longer span. */
const COMMON: Prior[] = [
  [-1, 3.6], // The gain of the track's own velocity,
  [-0.65, 4.5], // and that of each span's average but the longest.
  [-2, 0.3],
  [0.8, 0.15],
  [-0.08, 0.45],
  [16, 2], // The middle three gains again, on a path so smooth that they are not noise.
  [-5.7, 1],
  [-1.4, 0.5],
];
const ALONG: Prior[] = [
  [-0.012, 0.006], // Speed.
  [0.33, 0.1], // The acceleration that two spans agree on,
  [-0.3, 0.7], // and that again if it is forward: braking lasts longer than a push.
  [-0.2, 1], // Acceleration, limited by the speed;
  [3.1, 0.2], // the same on a smooth path;
  [-0.5, 0.2], // and that again if it is forward.
  [-0.04, 0.3], // The headway that a bend costs.
  [-0.5, 1.5], // A long gain in speed, far below the top speed.
];
const ACROSS: Prior[] = [
  [0.85, 0.2], // On a smooth path: the swerve that two spans agree on,
  [0.75, 0.2], // and the swerve limited by the speed.
];
const UP: Prior[] = [[-0.28, 0.45]]; // The rate of climb.

/** For the axes along the target's course, across it and up, in the order of the features. */
export const PRIORS: Prior[][] = /* @__PURE__ */ [ALONG, ACROSS, UP].map((own) => [...COMMON, ...own]);

/** Seconds in which a limited acceleration could stop the target, at the least. */
const LIMIT_SECONDS = 3;
/** m/s. It keeps a target that stands still from dividing by zero. */
const CRAWL = 1e-9;

/** The smaller of two estimates if they agree in sign, and otherwise 0. A spike of noise shows in only one. */
function minmod(a: number, b: number): number {
  return a * b > 0 ? (Math.abs(a) < Math.abs(b) ? a : b) : 0;
}

/** One moment's motion in the target's own frame. Every feature grows in step with distance, so they suit any scale. */
export class MotionFeatures {
  /** The level unit vector of its course, and its m/s along that. */
  forwardX = 0;
  forwardZ = 1;
  speed = 0;
  readonly byAxis: Float64Array[] = PRIORS.map(({ length }) => new Float64Array(length));

  read(moment: Float64Array, horizon: number): this {
    const [along, across, up] = this.byAxis;
    const course = MomentField.averages + 3;
    const speed = norm(moment[course], moment[course + 2]) + CRAWL;
    this.forwardX = moment[course] / speed;
    this.forwardZ = (moment[course + 2] + CRAWL) / speed;
    this.speed = speed;
    for (let index = 0, at = MomentField.velocity; index < SPANS.length; index++, at += 3) {
      const x = moment[at] - moment[at + 3];
      const z = moment[at + 2] - moment[at + 5];
      along[index] = x * this.forwardX + z * this.forwardZ;
      across[index] = x * this.forwardZ - z * this.forwardX;
      up[index] = moment[at + 1] - moment[at + 4];
    }
    const smooth = clamp(moment[MomentField.smoothness], 0, 1);
    const verySmooth = smooth * smooth * smooth * smooth;
    for (const gains of this.byAxis)
      for (let index = 1; index <= 3; index++) gains[4 + index] = gains[index] * verySmooth;

    const push = along[2] / (SPANS[2] - SPANS[1]);
    along[8] = speed;
    along[9] = minmod(along[1] / (SPANS[1] - SPANS[0]), push);
    along[10] = Math.max(along[9], 0);
    along[11] = (push * speed) / (speed + LIMIT_SECONDS * Math.abs(push));
    along[12] = along[11] * smooth;
    along[13] = Math.max(along[12], 0);
    const swerve = across[2] / (SPANS[2] - SPANS[1]);
    const bend = swerve * swerve * horizon * horizon;
    along[14] = (speed * bend) / (bend + 4 * speed * speed);
    along[15] = Math.max(along[4], 0) * Math.max(0, 1 - speed / (moment[MomentField.topSpeed] + CRAWL));
    across[8] = minmod(across[1] / (SPANS[1] - SPANS[0]), swerve) * smooth;
    across[9] = ((swerve * speed) / (speed + LIMIT_SECONDS * Math.abs(swerve))) * smooth;
    up[8] = moment[MomentField.velocity + 1];
    return this;
  }
}
