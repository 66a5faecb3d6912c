/** Time in milliseconds. Tests give one that they move themselves. */
export type Clock = {
  now(): number;
  /** Calls `action` once, and gives a function that cancels it. */
  after(milliseconds: number, action: () => void): () => void;
};

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  after(milliseconds, action) {
    const timer = setTimeout(action, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** One pending action at most: setting it again cancels the last. */
export class Timer {
  private cancel: (() => void) | undefined;

  constructor(private readonly clock: Clock) {}

  get isSet(): boolean {
    return this.cancel !== undefined;
  }

  set(milliseconds: number, action: () => void): void {
    this.clear();
    this.cancel = this.clock.after(milliseconds, () => {
      this.cancel = undefined;
      action();
    });
  }

  clear(): void {
    this.cancel?.();
    this.cancel = undefined;
  }
}
