import type { MissionStatus } from "../../protocol/status.ts";
import type { Modules } from "../../runner/custom/fault.ts";
import type { Difficulty } from "../../scenario/difficulty.ts";
import { endlessScenario } from "../../scenario/endless.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { Save } from "../storage/format.ts";

/**
 * `id` is its place in a link and in stored progress, so it must never change. A user's `own` mission keeps no progress,
 * may run their `modules`, and its menus lead `back` to a route.
 */
export type Mission = { id: string; scenario(): Scenario; own?: { back: string; modules?: Modules } };

const files = import.meta.glob<string>("../../../assets/missions/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

const numberOf = (path: string): number => Number.parseInt(path.replace(/.*\//, ""), 10);

/** In the order of the numbers that their files begin with. Each is read when it is first needed. */
export const CAMPAIGN: Mission[] = Object.keys(files)
  .sort((a, b) => numberOf(a) - numberOf(b))
  .map((path) => {
    let scenario: Scenario | undefined;
    return {
      id: path.replace(/.*\/\d+-|\.json$/g, ""),
      scenario: () => (scenario ??= readScenario(files[path], path)),
    };
  });

const ACT_LENGTH = 8;
export const ACTS: Mission[][] = [CAMPAIGN.slice(0, ACT_LENGTH), CAMPAIGN.slice(ACT_LENGTH)];

/** The date in UTC as a number, such as 20261226, so that it is the same for everyone. */
export function seedOfDay(now: Date = new Date()): number {
  return Number(now.toISOString().slice(0, 10).replaceAll("-", ""));
}

export function dayOfSeed(seed: number): string {
  const date = new Date(String(seed).replace(/(\d\d)(\d\d)$/, "-$1-$2"));
  return date.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

export const ENDLESS: Mission = { id: "endless", scenario: () => endlessScenario(Math.floor(Math.random() * 1e6)) };
export const DAILY: Mission = {
  id: "daily",
  scenario: () => ({ ...endlessScenario(seedOfDay()), name: "Seed of the day" }),
};

export function isEndless(mission: Mission): boolean {
  return mission === ENDLESS || mission === DAILY;
}

export function hasMedals(mission: Mission): boolean {
  return CAMPAIGN.includes(mission);
}

/** What a win leads on to. */
export function nextMission(mission: Mission): Mission | undefined {
  return CAMPAIGN.includes(mission) ? (CAMPAIGN[CAMPAIGN.indexOf(mission) + 1] ?? ENDLESS) : undefined;
}

/** Where a mission's menus lead out to. */
export function wayBack({ own }: Mission): { link: string; name: string } {
  if (!own) return { link: "#/play", name: "Missions" };
  return { link: own.back, name: own.back.startsWith("#/sandbox") ? "Back to the editor" : "Back" };
}

export function findMission(id: string): Mission | undefined {
  return [...CAMPAIGN, ENDLESS, DAILY].find((mission) => mission.id === id);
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

/** A mission at a difficulty. `seed` is its scenario's. */
export type Attempt = { mission: Mission; difficulty: Difficulty; seed: number };

export function bestScore(save: Save, { mission, difficulty, seed }: Attempt): Save["endless"][Difficulty] {
  return (mission === DAILY ? save.daily[seed] : mission === ENDLESS ? save.endless : undefined)?.[difficulty];
}

/** Keeps whatever in a result betters the record. */
export function record(save: Save, attempt: Attempt, status: MissionStatus): void {
  const { mission, difficulty, seed } = attempt;
  if (isEndless(mission) && status.score > (bestScore(save, attempt)?.score ?? 0)) {
    const best = { score: status.score, wave: status.wave };
    if (mission === DAILY) save.daily[seed] = { ...save.daily[seed], [difficulty]: best };
    else save.endless[difficulty] = best;
  } else if (hasMedals(mission) && status.outcome === "won") {
    const now = figuresOf(status);
    const best = save.missions[mission.id]?.[difficulty] ?? now;
    const figures = { time: Math.min(now.time, best.time), accuracy: Math.max(now.accuracy, best.accuracy) };
    save.missions[mission.id] = { ...save.missions[mission.id], [difficulty]: figures };
  }
}
