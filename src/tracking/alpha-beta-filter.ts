import { TICK } from "../protocol/rules.ts";

/** The most of a surprise that goes into the rate: even exact readings are smoothed, or a bump would look like a swerve. */
export const SURPRISE_TAKEN = 0.6;

/** An alpha–beta filter: a quantity and its rate of change, from one reading a tick. */
export class AlphaBetaFilter {
  value = 0;
  /** A second. */
  rate = 0;
  private readings = 0;
  private readonly alpha: number;
  private readonly beta: number;

  /** `noise` is a reading's standard deviation; `agility` that of the quantity's second derivative. */
  constructor(noise: number, agility: number) {
    // Kalata's steady-state Kalman gains, from the tracking index.
    const index = Math.min((agility * TICK * TICK) / noise, 1e3);
    const kept = (4 + index - Math.sqrt(8 * index + index * index)) / 4;
    this.alpha = noise === 0 ? 1 : 1 - kept * kept;
    this.beta = Math.min(2 * (1 - kept) * (1 - kept), SURPRISE_TAKEN);
  }

  update(reading: number): void {
    const expected = this.value + this.rate * TICK;
    const surprise = reading - expected;
    this.value = expected + Math.max(this.alpha, 1 / ++this.readings) * surprise;
    if (this.readings > 1) this.rate += (this.beta * surprise) / TICK;
  }
}
