import type { Modules } from "../../runner/custom/fault.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { endlessScenario } from "../endless/endless.ts";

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
export const MISSIONS: Mission[] = Object.keys(files)
  .sort((a, b) => numberOf(a) - numberOf(b))
  .map((path) => {
    let scenario: Scenario | undefined;
    return {
      id: path.replace(/.*\/\d+-|\.json$/g, ""),
      scenario: () => (scenario ??= readScenario(files[path], path)),
    };
  });

const ACT_LENGTH = 8;
export const CAMPAIGN: Mission[] = MISSIONS.slice(0, 2 * ACT_LENGTH);
export const ACTS: Mission[][] = [CAMPAIGN.slice(0, ACT_LENGTH), CAMPAIGN.slice(ACT_LENGTH)];
/** They branch off after the first act, and the campaign is complete without them. */
export const BONUS: Mission[] = MISSIONS.slice(CAMPAIGN.length);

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
  return !isEndless(mission);
}

/** What a win leads on to. */
export function nextMission(mission: Mission): Mission | undefined {
  if (mission === CAMPAIGN.at(-1)) return ENDLESS;
  return MISSIONS.includes(mission) ? MISSIONS[MISSIONS.indexOf(mission) + 1] : undefined;
}

/** The one whose win opens it. */
export function missionBefore(mission: Mission): Mission | undefined {
  return mission === BONUS[0] ? ACTS[0].at(-1) : MISSIONS[MISSIONS.indexOf(mission) - 1];
}

export function findMission(id: string): Mission | undefined {
  return [...MISSIONS, ENDLESS, DAILY].find((mission) => mission.id === id);
}
