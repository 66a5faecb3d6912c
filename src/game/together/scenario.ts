import type { Scenario } from "../../scenario/schema.ts";
import { ENDLESS, MISSIONS } from "../campaign/campaign.ts";
import { scenarioFor } from "./match.ts";
import type { MatchSetup } from "./setup.ts";

/** What a room can play in co-op: Endless, and then the campaign in order. */
export function coOpMissions(): { id: string; name: string }[] {
  return [{ id: ENDLESS.id, name: "Endless" }, ...MISSIONS.map(({ id, scenario }) => ({ id, name: scenario().name }))];
}

/** The same bits for every client. Throws an `InputError` for a setup that cannot be played. */
export function matchScenario(setup: MatchSetup): Scenario {
  return scenarioFor(setup, (id) => MISSIONS.find((mission) => mission.id === id)?.scenario());
}
