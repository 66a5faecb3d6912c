import { InputError } from "../../io/error.ts";
import { counted } from "../../io/plural.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { CUSTOM } from "../../tracking/predictors/registry.ts";
import { LONGEST_SCENARIO } from "./setup.ts";

/** Reads a scenario as a file is read, and throws an `InputError` unless it is a mission that needs nobody's code. */
export function readHostedScenario(text: string, source = "scenario"): Scenario {
  const refuse = (why: string): InputError => new InputError(`${source} cannot be hosted: ${why}.`);
  if (text.length > LONGEST_SCENARIO) throw refuse(`it has more than ${counted(LONGEST_SCENARIO, "character")}`);
  const scenario = readScenario(text, source);
  if (!scenario.mission) throw refuse('it has no "mission"');
  for (const { gunner, driver } of scenario.tanks) {
    const code = gunner?.predictor === CUSTOM ? "predictor" : driver?.kind === CUSTOM && "driver";
    if (code) throw refuse(`it asks for a custom ${code}, and a hosted mission runs no code`);
  }
  return scenario;
}
