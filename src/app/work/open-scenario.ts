import { InputError } from "../../io/error.ts";
import { packLink, readLink } from "../../scenario/link.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { FROM_EDITOR, FROM_FILE, MISSION_ROUTE } from "../routes.ts";
import { currentWork } from "./work.ts";

let largeFile: Scenario | undefined;

/** Goes to play a mission that was read from a file. */
export async function playScenario(scenario: Scenario): Promise<void> {
  // As a link, it survives a reload and can be passed on.
  const link = await packLink(scenario).catch(() => undefined);
  largeFile = link ? undefined : scenario;
  location.assign(link ? `${MISSION_ROUTE}/${link}` : FROM_FILE);
}

/** The scenario that a mission's address stands for. */
export async function scenarioAt(hash: string): Promise<Scenario> {
  if (hash === FROM_EDITOR) return currentWork().scenario;
  if (hash !== FROM_FILE) return readLink(hash.slice(MISSION_ROUTE.length + 1));
  if (!largeFile) throw new InputError("This mission is too large to keep in an address. Open its file again.");
  return largeFile;
}
