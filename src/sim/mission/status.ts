import { TICK } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { MissionState } from "../state/mission.ts";
import type { SimState } from "../state/state.ts";
import { UnitStatus, type Units } from "../state/units.ts";

const POINTS = { kill: 100, perWave: 20, hit: 10 };

export function killPoints(wave: number): number {
  return POINTS.kill + POINTS.perWave * (wave - 1);
}

/** Yet to come, or on the field and not wrecked. */
export function isInPlay({ status }: Units, unit: number): boolean {
  return status[unit] === UnitStatus.waiting || status[unit] === UnitStatus.alive;
}

/** How a mission stands for one seat. The players share a score. */
export function missionStatus(mission: MissionState, { units, players }: SimState, seat: number): MissionStatus {
  const { outcome, time, wave, destroyed, escaped, seats, duel } = mission;
  const { shots, hits, offer, upgrades } = seats[seat];
  const player = players[seat];
  const team = units.teams[player];
  const enemies = duel ? players.filter((unit) => units.teams[unit] !== team) : mission.enemies;
  const left = enemies.filter(
    (unit) => isInPlay(units, unit) && (mission.settings.goal !== "survive" || units.settings[unit].wave === wave),
  );
  const waveTime = time - mission.waveTick * TICK;
  const score = mission.killPoints + POINTS.hit * seats.reduce((sum, each) => sum + each.hits, 0);
  return {
    outcome: duel && outcome === "won" && duel.roundWinner !== team ? "outscored" : outcome,
    time,
    wave,
    waveTime,
    enemiesLeft: left.length,
    destroyed,
    escaped,
    shots,
    hits,
    score,
    fullHealth: units.fullHealth[player],
    offer,
    upgrades,
    ...(duel && { duel: { wins: duel.wins, roundWinner: duel.roundWinner } }),
  };
}
