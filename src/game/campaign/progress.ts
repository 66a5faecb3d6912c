import type { MissionStatus } from "../../protocol/status.ts";
import type { Difficulty } from "../difficulty.ts";
import { DAILY, ENDLESS, isEndless, MISSIONS, type Mission, missionBefore } from "./campaign.ts";
import { figuresOf } from "./medals.ts";
import type { CampaignProgress } from "./progress-format.ts";

export function isWon(save: CampaignProgress, mission: Mission): boolean {
  return Object.keys(save.missions[mission.id] ?? {}).length > 0;
}

export function isUnlocked(save: CampaignProgress, mission: Mission): boolean {
  const before = missionBefore(mission);
  return !before || isWon(save, before) || isWon(save, mission);
}

/** A mission at a difficulty. `seed` is its scenario's. */
export type Challenge = { mission: Mission; difficulty: Difficulty; seed: number };

export function bestScore(
  save: CampaignProgress,
  { mission, difficulty, seed }: Challenge,
): CampaignProgress["endless"][Difficulty] {
  return (mission === DAILY ? save.daily[seed] : mission === ENDLESS ? save.endless : undefined)?.[difficulty];
}

/** Keeps whatever in a result betters the record. */
export function recordResult(save: CampaignProgress, attempt: Challenge, status: MissionStatus): void {
  const { mission, difficulty, seed } = attempt;
  if (isEndless(mission) && status.score > (bestScore(save, attempt)?.score ?? 0)) {
    const best = { score: status.score, wave: status.wave };
    if (mission === DAILY) save.daily[seed] = { ...save.daily[seed], [difficulty]: best };
    else save.endless[difficulty] = best;
  } else if (MISSIONS.includes(mission) && status.outcome === "won") {
    const now = figuresOf(status);
    const best = save.missions[mission.id]?.[difficulty] ?? now;
    const figures = { time: Math.min(now.time, best.time), accuracy: Math.max(now.accuracy, best.accuracy) };
    save.missions[mission.id] = { ...save.missions[mission.id], [difficulty]: figures };
  }
}
