import type { MissionState } from "../state/mission.ts";
import type { SimState } from "../state/state.ts";

/** Counts the players' shots and hits in one tick's events. A burst is one shot, and a splash that hurts an enemy is a hit. */
export function countMarksmanship({ pulls, seats }: MissionState, { events, players, units }: SimState): void {
  for (const event of events) {
    if (event.kind === "launch" && players.includes(event.shooter)) {
      const seat = players.indexOf(event.shooter);
      if (event.opensBurst) seats[seat].latestPull = { seat, isCounted: false, hasHit: false };
      pulls.set(event.shell, seats[seat].latestPull);
    }
    const pull = event.kind === "impact" || event.kind === "damage" ? pulls.get(event.shell) : undefined;
    if (!pull) continue;
    if (!pull.isCounted) seats[pull.seat].shots++;
    pull.isCounted = true;
    if (event.kind !== "damage" || pull.hasHit || units.teams[event.tank] === units.teams[players[pull.seat]]) continue;
    seats[pull.seat].hits++;
    pull.hasHit = true;
  }
  for (const event of events) if (event.kind === "impact") pulls.delete(event.shell);
}
