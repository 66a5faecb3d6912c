import { copy, distance, scale, subtract, type Vec3, vec3 } from "../math/vec3.ts";

/** Readings remembered. A corner spoils three or four of them, which their median ignores. */
const WINDOW = 15;
/** The median length of a third difference of noise with a standard deviation of 1 in two axes: 1.18·√20. */
const THIRD_DIFFERENCE = 5.3;

/** The standard deviation of rounding to whole numbers: 1/√12. */
const ROUNDING = 0.29;

const change = /* @__PURE__ */ vec3();
const sorted = /* @__PURE__ */ new Float64Array(WINDOW);

/**
 * Finds how noisy a series of positions is, from its third differences: smooth motion leaves almost nothing in those.
 * Rounding, jitter, and frames that repeat a fixed physics step all show up as noise.
 */
export class NoiseEstimator {
  /** Metres: the standard deviation of one position. */
  noise = 0;
  private readonly samples = new Float64Array(WINDOW);
  private readonly velocity = vec3();
  private readonly acceleration = vec3();
  private lastDt = 0;
  private steps = 0;
  private wholeSteps = 0;

  /** Takes the mean velocity over the latest step, which lasted `dt` seconds, and where that ended. */
  update(velocity: Vec3, dt: number, { x, y, z }: Vec3): void {
    this.wholeSteps = x % 1 === 0 && y % 1 === 0 && z % 1 === 0 ? this.wholeSteps + 1 : 0;
    scale(change, subtract(change, velocity, this.velocity), 2 / (dt + this.lastDt));
    const count = ++this.steps - 2;
    if (count > 0) {
      this.samples[count % WINDOW] = (distance(change, this.acceleration) * dt * this.lastDt) / THIRD_DIFFERENCE;
      sorted.set(this.samples);
      // Until the window is full, its unused zeros sort first.
      this.noise = sorted.sort()[WINDOW - 1 - (Math.min(count, WINDOW) >> 1)];
      // Steps of whole pixels can be alike for long enough to hide their rounding from a median.
      if (this.wholeSteps > 2 && sorted[WINDOW - 1] > 1e-6) this.noise = Math.max(this.noise, ROUNDING);
    }
    copy(this.velocity, velocity);
    copy(this.acceleration, change);
    this.lastDt = dt;
  }
}
