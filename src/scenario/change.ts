import { InputError } from "../io/error.ts";
import { checkScenario } from "./check.ts";
import { fieldName } from "./messages.ts";
import type { Scenario } from "./schema.ts";

/** Where a setting is, as `["tanks", 0, "gunner", "speed"]`. */
export type SettingPath = (string | number)[];
/** A value of `undefined` removes the setting or the list's entry. */
export type Change = [path: SettingPath, value: unknown];

type Branch = Record<string | number, unknown>;

export function valueAt(root: unknown, path: SettingPath): unknown {
  return path.reduce((branch, step) => (branch as Branch | undefined)?.[step], root);
}

function replaced(branch: unknown, [step, ...rest]: SettingPath, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = replaced((branch as Branch | undefined)?.[step], rest, value);
  if (Array.isArray(branch)) return branch.toSpliced(step as number, 1, ...(inner === undefined ? [] : [inner]));
  const copy: Branch = { ...(branch as Branch), [step]: inner };
  if (inner === undefined) delete copy[step];
  return copy;
}

/** A changed copy, held to the same rules as a file. */
export function changed(scenario: Scenario, ...changes: Change[]): Scenario {
  const draft = changes.reduce<unknown>((sofar, [path, value]) => replaced(sofar, path, value), scenario);
  const result = checkScenario(draft);
  if (result.scenario) return result.scenario;
  const [{ path, message }] = result.faults;
  throw new InputError(`${fieldName(path)} ${message}`);
}
