import { checkSize } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { packLink, readLink } from "../../scenario/link.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { FROM_EDITOR, FROM_FILE, MISSION_ROUTE, SANDBOX_ROUTE } from "../routes.ts";
import { currentWork } from "./work.ts";

let largeFile: Scenario | undefined;

/** Plays a mission's file, and opens any other scenario in the sandbox. It throws an InputError if it can do neither. */
export async function openScenarioFile(file: File): Promise<void> {
  checkSize(file.size, file.name);
  const scenario = readScenario(new Uint8Array(await file.arrayBuffer()), file.name);
  if (!scenario.mission) {
    currentWork().open(scenario);
    return location.assign(SANDBOX_ROUTE);
  }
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
