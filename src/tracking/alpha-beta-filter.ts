/** Seconds over which even exact readings' rates are smoothed, or a bump would look like a swerve. */
const SMOOTHING = 1 / 90;
/** A rate this small is put to zero. Otherwise it would decay into subnormal numbers, which are slow. */
const NEGLIGIBLE_RATE = 1e-4;

/** Estimates a quantity and its rate of change from readings at any intervals. */
export class AlphaBetaFilter {
  value = 0;
  /** Per second. */
  rate = 0;
  private readings = 0;
  private hasRate = false;

  /** `agility` is the standard deviation of the quantity's second derivative. */
  constructor(private readonly agility: number) {}

  /** `dt` is the seconds since the last reading, and `noise` this one's standard deviation. */
  update(reading: number, dt: number, noise: number): void {
    if (this.readings++ === 0) {
      this.value = reading;
      return;
    }
    let alpha = 1;
    // With no earlier rate, there is nothing to smooth the first one with.
    let beta = this.hasRate ? dt / (dt + SMOOTHING) : 1;
    this.hasRate = true;
    if (noise > 0) {
      // Kalata's steady-state Kalman gains, from the tracking index.
      const index = Math.min((this.agility * dt * dt) / noise, 1e3);
      const kept = (4 + index - Math.sqrt(8 * index + index * index)) / 4;
      alpha = Math.max(1 - kept * kept, 1 / this.readings);
      beta = Math.min(2 * (1 - kept) * (1 - kept), beta);
    }
    const expected = this.value + this.rate * dt;
    const residual = reading - expected;
    this.value = expected + alpha * residual;
    this.rate += (beta * residual) / dt;
    if (noise === 0 && Math.abs(this.rate) < NEGLIGIBLE_RATE) this.rate = 0;
  }

  /** Takes the next reading as it comes, for a quantity that has jumped. */
  restart(keepsRate: boolean): void {
    this.readings = 0;
    this.hasRate &&= keepsRate;
    if (!keepsRate) this.rate = 0;
  }
}
