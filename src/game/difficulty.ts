import type { Scenario } from "../scenario/schema.ts";

/** Factors on the enemies' damage, reload time and pace. */
const DIFFICULTIES = {
  easy: { damage: 0.55, reload: 1.25, pace: 0.85 },
  normal: { damage: 1, reload: 1, pace: 1 },
  hard: { damage: 1.4, reload: 0.8, pace: 1.2 },
};

export type Difficulty = keyof typeof DIFFICULTIES;
export const DIFFICULTY_NAMES = Object.keys(DIFFICULTIES) as Difficulty[];

export function atDifficulty(scenario: Scenario, difficulty: Difficulty): Scenario {
  const { damage, reload, pace } = DIFFICULTIES[difficulty];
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
  }
  return changed;
}
