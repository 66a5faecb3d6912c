import type { MissionStatus } from "../../protocol/status.ts";
import type { Difficulty } from "../../scenario/difficulty.ts";
import { endlessScenario } from "../../scenario/endless.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { Save } from "../storage/format.ts";

/** `id` is its place in a link and in stored progress, so it must never change. A user's `own` mission keeps no progress, and its menus lead `back` to a route. */
export type Mission = { id: string; scenario(): Scenario; own?: { back: string } };

const files = import.meta.glob<string>("../../../assets/missions/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** In the order of the numbers that their files begin with. */
export const CAMPAIGN: Mission[] = Object.keys(files)
  .sort()
  .map((path) => {
    const scenario = readScenario(files[path], path);
    return { id: path.replace(/.*\/\d+-|\.json$/g, ""), scenario: () => scenario };
  });

export const ENDLESS: Mission = { id: "endless", scenario: () => endlessScenario(Math.floor(Math.random() * 1e6)) };

export function findMission(id: string): Mission | undefined {
  return [...CAMPAIGN, ENDLESS].find((mission) => mission.id === id);
}

export function linkTo(mission: Mission): string {
  return `#/play/${mission.id}`;
}

export function isWon(save: Save, mission: Mission): boolean {
  return Object.keys(save.missions[mission.id] ?? {}).length > 0;
}

export function isUnlocked(save: Save, mission: Mission): boolean {
  const before = CAMPAIGN[CAMPAIGN.indexOf(mission) - 1];
  return !before || isWon(save, before) || isWon(save, mission);
}

export type Figures = { time: number; accuracy: number };
export type Medal = { name: string; sign: "star" | "target" | "clock"; earned: boolean };

export function figuresOf({ time, shots, hits }: MissionStatus): Figures {
  return { time, accuracy: shots > 0 ? hits / shots : 0 };
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** A mission's three medals, for a win with these figures or for none. They are judged on the figures as shown. */
export function medalsFor({ mission }: Scenario, won: Figures | undefined): Medal[] {
  const { accuracy = 0, time = 0 } = mission?.medals ?? {};
  const percent = Math.round(100 * accuracy);
  return [
    { name: "Win", sign: "star", earned: won !== undefined },
    {
      name: `${percent}% accuracy`,
      sign: "target",
      earned: won !== undefined && Math.round(100 * won.accuracy) >= percent,
    },
    { name: `Within ${clockTime(time)}`, sign: "clock", earned: won !== undefined && Math.floor(won.time) <= time },
  ];
}

/** Keeps whatever in a result betters the record. */
export function record(save: Save, mission: Mission, difficulty: Difficulty, status: MissionStatus): void {
  if (mission === ENDLESS) {
    if (status.score > (save.endless[difficulty]?.score ?? 0))
      save.endless[difficulty] = { score: status.score, wave: status.wave };
  } else if (status.outcome === "won") {
    const now = figuresOf(status);
    const best = save.missions[mission.id]?.[difficulty] ?? now;
    const figures = { time: Math.min(now.time, best.time), accuracy: Math.max(now.accuracy, best.accuracy) };
    save.missions[mission.id] = { ...save.missions[mission.id], [difficulty]: figures };
  }
}
