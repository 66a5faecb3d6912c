/** A `Clock` that moves only when it is told to. */
export class ManualClock {
  time = 0;
  timers = new Set();

  now() {
    return this.time;
  }

  after(milliseconds, action) {
    const timer = { due: this.time + milliseconds, action };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  advance(milliseconds) {
    const end = this.time + milliseconds;
    for (;;) {
      const [next] = [...this.timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due);
      if (!next) break;
      this.timers.delete(next);
      this.time = Math.max(this.time, next.due);
      next.action();
    }
    this.time = end;
  }
}
