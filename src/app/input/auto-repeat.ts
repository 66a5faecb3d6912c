/** Seconds before a held direction first repeats, and between repeats. */
const DELAY = 0.4;
const INTERVAL = 0.11;

/** Makes something that is held act once at first, and then again and again, as a key does. */
export class AutoRepeat<Held> {
  private held: Held | undefined;
  private dueAt = 0;

  /** Whether `held` acts at this time, in seconds. */
  isDue(held: Held | undefined, time: number): boolean {
    const isNew = held !== this.held;
    this.held = held;
    if (held === undefined || (!isNew && time < this.dueAt)) return false;
    this.dueAt = time + (isNew ? DELAY : INTERVAL);
    return true;
  }

  /** What is held now acts no more until it has been let go. */
  stop(): void {
    this.dueAt = Infinity;
  }
}
