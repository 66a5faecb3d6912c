import type { SimEvent } from "../../protocol/events.ts";

/** One pull of the trigger: its shells still in the air, and how it has been counted. */
type Pull = { counted: boolean; hit: boolean };

/** Counts the player's shots and hits. A burst is one shot, and a splash that hurts an enemy is a hit. */
export class Marksmanship {
  shots = 0;
  hits = 0;
  private readonly pulls = new Map<number, Pull>();
  private latest: Pull = { counted: false, hit: false };

  constructor(
    private readonly player: number,
    private readonly isEnemy: (tank: number) => boolean,
  ) {}

  /** Takes one tick's events. */
  record(events: SimEvent[]): void {
    for (const event of events) {
      if (event.kind === "launch" && event.shooter === this.player) {
        if (event.opensBurst) this.latest = { counted: false, hit: false };
        this.pulls.set(event.shell, this.latest);
      }
      const pull = event.kind === "impact" || event.kind === "damage" ? this.pulls.get(event.shell) : undefined;
      if (!pull) continue;
      if (!pull.counted) this.shots++;
      pull.counted = true;
      if (event.kind !== "damage" || pull.hit || !this.isEnemy(event.tank)) continue;
      this.hits++;
      pull.hit = true;
    }
    for (const event of events) if (event.kind === "impact") this.pulls.delete(event.shell);
  }
}
