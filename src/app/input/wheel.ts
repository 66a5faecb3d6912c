/** Pixels of scrolling that make a step, and milliseconds of stillness that end a swipe. */
const STEP = 40;
const SWIPE_ENDS = 200;
/** Pixels. A mouse's notch is at least this, and the same each time. A trackpad's events start small and vary. */
const NOTCH = 100;

/** Turns wheel events into steps: one for each notch of a mouse, and one for a whole swipe of a trackpad, glide and all. */
export class WheelSteps {
  private lastAt = -Infinity;
  private firstDelta = 0;
  private scrolled = 0;

  /** −1, 0 or 1. */
  step({ deltaY, deltaMode, timeStamp }: Pick<WheelEvent, "deltaY" | "deltaMode" | "timeStamp">): number {
    if (timeStamp - this.lastAt > SWIPE_ENDS || deltaY * this.scrolled < 0) {
      this.firstDelta = deltaY;
      this.scrolled = 0;
    }
    this.lastAt = timeStamp;
    const hasStepped = Math.abs(this.scrolled) >= STEP;
    this.scrolled += deltaY;
    const isNotch = deltaMode !== 0 || (Math.abs(deltaY) >= NOTCH && deltaY === this.firstDelta);
    return isNotch || (!hasStepped && Math.abs(this.scrolled) >= STEP) ? Math.sign(deltaY) : 0;
  }
}
