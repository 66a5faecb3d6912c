import type { MissionState } from "../state/mission.ts";
import type { SimState } from "../state/state.ts";

/** Counts the player's shots and hits in one tick's events. A burst is one shot, and a splash that hurts an enemy is a hit. */
export function countMarksmanship(mission: MissionState, { events, player, units: { teams } }: SimState): void {
  const { pulls } = mission;
  for (const event of events) {
    if (event.kind === "launch" && event.shooter === player) {
      if (event.opensBurst) mission.latestPull = { isCounted: false, hasHit: false };
      pulls.set(event.shell, mission.latestPull);
    }
    const pull = event.kind === "impact" || event.kind === "damage" ? pulls.get(event.shell) : undefined;
    if (!pull) continue;
    if (!pull.isCounted) mission.shots++;
    pull.isCounted = true;
    if (event.kind !== "damage" || pull.hasHit || teams[event.tank] === teams[player]) continue;
    mission.hits++;
    pull.hasHit = true;
  }
  for (const event of events) if (event.kind === "impact") pulls.delete(event.shell);
}
