import type { Clock } from "../clock.ts";

/** Allows `rate` a second, and `burst` at once. */
export class TokenBucket {
  private used = 0;
  private at: number;

  constructor(
    private readonly rate: number,
    private readonly burst: number,
    private readonly clock: Clock,
  ) {
    this.at = clock.now();
  }

  /** Whether it is as if nothing had been taken. */
  get isFull(): boolean {
    return this.take(0) && this.used === 0;
  }

  take(count: number): boolean {
    const now = this.clock.now();
    this.used = Math.max(0, this.used - ((now - this.at) * this.rate) / 1000);
    this.at = now;
    if (this.used + count > this.burst) return false;
    this.used += count;
    return true;
  }
}
