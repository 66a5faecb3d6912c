import { TICK } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { MissionState } from "../state/mission.ts";
import { UnitStatus, type Units } from "../state/units.ts";

const POINTS = { kill: 100, perWave: 20, hit: 10 };

export function killPoints(wave: number): number {
  return POINTS.kill + POINTS.perWave * (wave - 1);
}

/** Yet to come, or on the field and not wrecked. */
export function isInPlay({ status }: Units, unit: number): boolean {
  return status[unit] === UnitStatus.waiting || status[unit] === UnitStatus.alive;
}

export function missionStatus(mission: MissionState, units: Units, player: number): MissionStatus {
  const { outcome, time, wave, destroyed, escaped, shots, hits, offer, upgrades } = mission;
  const left = mission.enemies.filter(
    (unit) => isInPlay(units, unit) && (mission.settings.goal !== "survive" || units.settings[unit].wave === wave),
  );
  const waveTime = time - mission.waveTick * TICK;
  const score = mission.killPoints + POINTS.hit * hits;
  return {
    outcome,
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
  };
}
