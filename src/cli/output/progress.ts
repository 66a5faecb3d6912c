/** Milliseconds between reports: brisk on a terminal, where each replaces the last, and sparse in a log. */
const INTERVAL = process.stderr.isTTY ? 250 : 10_000;

/** Shows on standard error how a long job is going. A short one shows nothing. */
export class Progress {
  private due = performance.now() + INTERVAL;

  constructor(private readonly label: string) {}

  update(fraction: number): void {
    if (performance.now() < this.due) return;
    this.due = performance.now() + INTERVAL;
    const text = `${this.label} ${Math.min(100, Math.floor(100 * fraction))}%`;
    process.stderr.write(process.stderr.isTTY ? `\r${text}` : `${text}\n`);
  }

  finish(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
