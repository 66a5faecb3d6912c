import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/schema.ts";

const files = import.meta.glob<string>("../../assets/scenarios/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const OPENING_PRESET = "patrols";

/** Simplest first. A preset that is not listed comes after these. */
const ORDER = `${OPENING_PRESET} crossing-patrol lead corner slow-shell compensated-exact low-high too-fast moving-gun
  crosswind ridge homing learner surfer lane hull-down overkill friendly-fire slow-turret casemate knock-back
  anti-air point-defence recorded-target`.split(/\s+/);
const rank = (name: string): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

/** By the name that the command knows each by. */
export const PRESETS: Map<string, Scenario> = new Map(
  Object.entries(files)
    .map(([path, text]) => [path.replace(/.*\/|\.json$/g, ""), readScenario(text, path)] as const)
    .sort(([a], [b]) => rank(a) - rank(b)),
);
