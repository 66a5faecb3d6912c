import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/schema.ts";

const files = import.meta.glob<string>("../../assets/scenarios/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** By the name that the command knows each by. */
export const PRESETS: Map<string, Scenario> = new Map(
  Object.entries(files).map(([path, text]) => [path.replace(/.*\/|\.json$/g, ""), readScenario(text, path)]),
);

export const OPENING_PRESET = "patrols";
