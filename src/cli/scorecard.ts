import { WATCHED_GUNNERS } from "../protocol/frame.ts";
import { HOLD_REASONS, type HoldReason } from "../protocol/plan.ts";
import type { Sim } from "../sim/sim.ts";

type Line = { name: string; shots: number; hits: number; hold: HoldReason | null };

/** How each of a scene's first gunners did, for a person to read. */
export class Scorecard {
  private readonly lines = new Map<number, Line>();

  /** Gives the function to call after each tick. */
  watch(sim: Sim): () => void {
    const gunners = sim.fleet.tanks.filter(({ gunner }) => gunner).slice(0, WATCHED_GUNNERS);
    for (const {
      index,
      settings: { team, gunner },
    } of gunners)
      this.lines.set(index, {
        name: `${team} ${index + 1}, ${gunner?.predictor}, ${gunner?.solver}`,
        shots: 0,
        hits: 0,
        hold: null,
      });
    return () => {
      for (const event of sim.projectiles.events) {
        const line = event.kind === "impact" && this.lines.get(event.shooter);
        if (!line) continue;
        line.shots++;
        if (event.target >= 0 && !event.miss) line.hits++;
      }
      for (const { index, gunner } of gunners)
        if (gunner && gunner.hold !== "cease-fire") (this.lines.get(index) as Line).hold = gunner.hold;
    };
  }

  /** A gunner that never fired is given with its last reason. */
  describe(): string[] {
    return [...this.lines.values()].map(
      ({ name, shots, hits, hold }) =>
        `${name}: ${shots > 0 || !hold ? `${hits} of ${shots} hit` : `held fire. ${HOLD_REASONS[hold]}`}`,
    );
  }
}
