import { addScaled, copy, length, scale, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { NoiseEstimator } from "./noise-estimator.ts";

/** m²/s⁵: the spectral density of a target's jerk. More follows manoeuvres sooner, and less smooths noise better. */
const JERK = 10;
/** m/s²: the standard deviation of an acceleration that is not yet known, and the most by which one changes at once. */
const UNKNOWN_ACCELERATION = 10;
const ACCELERATION_STEP = 20;
/** Standard deviations beyond which a position is not noise, but a corner or a blow. */
const GATE = 5;

const step = /* @__PURE__ */ vec3();
const residual = /* @__PURE__ */ vec3();

/** Finds velocity from positions alone: a constant-acceleration Kalman filter that measures the noise for itself. */
export class VelocityEstimator {
  readonly position: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  /** m/s: the standard deviation of the velocity's error that comes from noise. */
  velocityNoise = 0;
  hasVelocity = false;
  private readonly acceleration = vec3();
  private readonly observed = vec3();
  private readonly noiseEstimator = new NoiseEstimator();
  private time = -Infinity;
  // The covariance of position, velocity and acceleration, which is the same along each axis.
  private pp = 0;
  private pv = 0;
  private pa = 0;
  private vv = 0;
  private va = 0;
  private aa = 0;

  private readonly jerk: number;

  constructor(private readonly trackScale: number) {
    this.jerk = JERK * trackScale * trackScale;
  }

  /** Metres. */
  get noise(): number {
    return this.noiseEstimator.noise;
  }

  update(time: number, observed: Vec3): void {
    const dt = time - this.time;
    this.time = time;
    scale(step, subtract(step, observed, this.observed), 1 / dt);
    copy(this.observed, observed);
    if (dt === Infinity) {
      copy(this.position, observed);
      return;
    }
    this.noiseEstimator.update(step, dt, observed);
    const { noise } = this;
    this.predict(dt);
    if (!(this.hasVelocity && this.correct(dt, noise * noise))) this.restart(dt, noise * noise);
    this.hasVelocity = true;
    // A steady filter passes this much of the noise, and never more than two points' difference would.
    this.velocityNoise = Math.min(Math.sqrt(3 * noise * Math.sqrt(this.jerk * dt)), (2 * noise) / dt);
  }

  private predict(dt: number): void {
    const { position, velocity, acceleration, pp, pv, pa, vv, va, aa } = this;
    const half = (dt * dt) / 2;
    addScaled(position, addScaled(position, position, velocity, dt), acceleration, half);
    addScaled(velocity, velocity, acceleration, dt);
    const jerk = this.jerk * dt;
    const movedPv = pv + dt * vv + half * va;
    const movedPa = pa + dt * va + half * aa;
    this.pp = pp + dt * (pv + movedPv) + half * (pa + movedPa) + (jerk * half * half) / 5;
    this.pv = movedPv + dt * movedPa + (jerk * half * dt) / 4;
    this.pa = movedPa + (jerk * half) / 3;
    this.vv = vv + 2 * (dt * va + half * aa) + (jerk * half * 2) / 3;
    this.va = va + dt * aa + (jerk * dt) / 2;
    this.aa = aa + jerk;
  }

  /** Blends in the latest position, unless it is too far from the prediction. Says whether it did. */
  private correct(dt: number, variance: number): boolean {
    const { position, velocity, acceleration, pp, pv, pa } = this;
    const total = pp + variance;
    subtract(residual, this.observed, position);
    if (!(length(residual) < GATE * Math.sqrt(total) + (this.trackScale * ACCELERATION_STEP * dt * dt) / 2))
      return false;
    addScaled(position, position, residual, pp / total);
    addScaled(velocity, velocity, residual, pv / total);
    addScaled(acceleration, acceleration, residual, pa / total);
    this.pp = (pp * variance) / total;
    this.pv = (pv * variance) / total;
    this.pa = (pa * variance) / total;
    this.vv -= (pv * pv) / total;
    this.va -= (pv * pa) / total;
    this.aa -= (pa * pa) / total;
    return true;
  }

  /** Starts again from the last two positions. */
  private restart(dt: number, variance: number): void {
    copy(this.position, this.observed);
    copy(this.velocity, step);
    copy(this.acceleration, ZERO);
    this.aa = UNKNOWN_ACCELERATION * UNKNOWN_ACCELERATION * this.trackScale * this.trackScale;
    this.va = (this.aa * dt) / 2;
    this.vv = (this.va * dt) / 2 + (2 * variance) / (dt * dt);
    this.pp = variance;
    this.pv = variance / dt;
    this.pa = 0;
  }
}
