import type { Scenario } from "../scenario/schema.ts";

/** Factors on the enemies' damage, reload time and pace, and on the most that those which learn or are capped may hit. */
const DIFFICULTIES = {
  easy: { damage: 0.55, reload: 1.25, pace: 0.85, hitRate: 0.6 },
  normal: { damage: 1, reload: 1, pace: 1, hitRate: 1 },
  hard: { damage: 1.4, reload: 0.8, pace: 1.2, hitRate: 1.5 },
};

export type Difficulty = keyof typeof DIFFICULTIES;
export const DIFFICULTY_NAMES = Object.keys(DIFFICULTIES) as Difficulty[];

export function atDifficulty(scenario: Scenario, difficulty: Difficulty): Scenario {
  const { damage, reload, pace, hitRate } = DIFFICULTIES[difficulty];
  const changed = structuredClone(scenario);
  const playerTeam = changed.tanks.find(({ player }) => player)?.team;
  for (const { team, gunner, driver } of changed.tanks) {
    if (team === playerTeam) continue;
    if (driver && "speed" in driver) driver.speed *= pace;
    // A slalom keeps its shape, so that it stays on its road and within what its speed allows.
    if (driver?.kind === "slalom") driver.period /= pace;
    // Point defence is beaten by timing two shells against its reload, and that is the same at every difficulty.
    if (!gunner || gunner.targets.every((kind) => kind === "shells")) continue;
    gunner.damage *= damage;
    gunner.reload *= reload;
    // A plain gunner is beaten by one move. One that learns would hit a beginner's every habit.
    if (gunner.maxHitRate === undefined && !["learned", "auto"].includes(gunner.predictor)) continue;
    const cap = (gunner.maxHitRate ?? 1) * hitRate;
    gunner.maxHitRate = cap < 1 ? cap : undefined;
  }
  return changed;
}
