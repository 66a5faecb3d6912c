import type { Scenario } from "../../scenario/schema.ts";
import { clockTime } from "./medals.ts";

const GOALS = {
  destroy: "Destroy every enemy",
  escort: "See a carrier of yours to the end of its road",
  survive: "Destroy wave after wave for a score",
  duel: "Beat the other players",
};

function enemiesOf({ tanks }: Scenario): Scenario["tanks"] {
  const own = tanks.find(({ player }) => player)?.team;
  return tanks.filter(({ team }) => team !== own);
}

/** Whether some enemy can get through, which counts against the player whatever the goal. */
export function hasCarriers(scenario: Scenario): boolean {
  return enemiesOf(scenario).some(
    ({ driver, exit, invulnerable }) => !invulnerable && (driver?.kind === "convoy" || exit),
  );
}

export function isScored({ mission }: Scenario): boolean {
  return mission?.goal === "survive";
}

/** Empty where there are none. */
export function carrierRule(scenario: Scenario): string {
  const escapes = scenario.mission?.escapes ?? 0;
  if (!hasCarriers(scenario)) return "";
  return `It is lost if ${escapes === 0 ? "an enemy carrier gets" : `${escapes + 1} enemy carriers get`} through.`;
}

/** All that wins or loses a mission, but for being knocked out. */
export function rulesOf(scenario: Scenario): string {
  const task = `${GOALS[scenario.mission?.goal ?? "destroy"]}, within ${clockTime(scenario.duration)}.`;
  return `${task} ${carrierRule(scenario)}`.trim();
}

/** The author's words. Older editors began every mission with the plainest goal for them, whatever its goal became. */
export function storyOf({ description }: Scenario): string {
  return description === `${GOALS.destroy}.` ? "" : description;
}
