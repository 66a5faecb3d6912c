import { tankName } from "../../../scenario/names.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { labelOf } from "./settings/outline.ts";

/** A path in a file, as `mission.hints[0]`, or a top setting that starts a message. One in quotes is the user's own text. */
const FIELD =
  /(?<!["\w.])(?:tanks|world|mission)(?:\[\d+\]|\.[a-z]\w*)+|^(?:name|description|duration|seed|mission|tanks)\b/gi;
/** Steps of a path that the page shows no name for. */
const UNSHOWN = ["world", "mission", "gunner", "driver", "player", "bugs"];
/** What the Mission panel calls them. */
const IN_MISSIONS: Record<string, string> = { description: "briefing", duration: "time limit" };

const PHRASES: Record<string, string> = {
  'a tank with "player": {}': "a player. To remove that, press “Make it a plain scene”",
  'the scenario to have a "mission"': "a mission",
  'give the tank "flying": true': "switch on Flying",
};

function wordsFor(scenario: Scenario, field: string): string {
  const [, tank, rest] = /^tanks\[(\d+)\]\.?(.*)/.exec(field) ?? [];
  if (tank) {
    const name = scenario.tanks[Number(tank)] ? tankName(scenario, Number(tank)) : "the new tank";
    return rest ? `${name}: ${wordsFor(scenario, rest)}` : name;
  }
  const steps = field.split(".").filter((step, index, all) => !UNSHOWN.includes(step) || index === all.length - 1);
  const words = steps.map((step) => {
    const [name, index] = step.split(/[[\]]/);
    const label = (scenario.mission && IN_MISSIONS[field]) || labelOf(name).toLowerCase();
    if (index === undefined) return label;
    const number = Number(index) + 1;
    if (name === "hints") return `the hint for wave ${number}`;
    // A list's entries are counted from 1. A row of numbers is one setting.
    return /(?<!Limit)s$/.test(name) ? `${label.slice(0, -1)} ${number}` : label;
  });
  return words.join(" ").replace(/^medals (\w+)/, "the $1 for a medal");
}

/** Words a message about the file for the page, where tanks have names and settings have labels. */
export function inPageWords(scenario: Scenario, message: string): string {
  const worded = Object.entries(PHRASES).reduce(
    (text, [inFile, inPage]) => text.replace(inFile, inPage),
    message.replace(FIELD, (field) => wordsFor(scenario, field)),
  );
  // A team's name keeps its case.
  return /^tanks\[/.test(message) ? worded : worded[0].toUpperCase() + worded.slice(1);
}
