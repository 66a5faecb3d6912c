import * as z from "zod";
import { type Fault, faultsOf, MOST_FAULTS, wordIssue } from "./messages.ts";
import { type Scenario, scenarioSchema } from "./schema.ts";

/** `isPartial` says that the search stopped early, so that there may be more faults than these. */
export type CheckResult = { scenario: Scenario } | { scenario?: undefined; faults: Fault[]; isPartial: boolean };

/** Checked in place of each tank once enough faults are found. It has none. */
const STAND_IN = { team: "any", position: [0, 0] };

const isBranch = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/**
 * Zod copies every [x, z] into a list with room for 17, which is 500 MB for a file full of waypoints.
 * So each list that it has not changed is swapped back for the one that was given.
 */
function reuseLists(parsed: unknown, given: unknown): unknown {
  if (!isBranch(parsed) || !isBranch(given)) return parsed;
  if (Array.isArray(parsed)) {
    for (let index = 0; index < parsed.length; index++) parsed[index] = reuseLists(parsed[index], given[index]);
    return parsed.length === given.length && parsed.every((entry, index) => entry === given[index]) ? given : parsed;
  }
  for (const name in given) if (isBranch(parsed[name])) parsed[name] = reuseLists(parsed[name], given[name]);
  return parsed;
}

/**
 * Holds a value to the format. Zod would gather every fault, and tanks can have millions between them, so it is shown
 * no more tanks once there are enough. `fullLength` gives the length in the file of a list that was cut short.
 */
export function checkScenario(value: unknown, fullLength?: (path: PropertyKey[]) => number | undefined): CheckResult {
  let found = 0;
  let isPartial = false;
  let given: unknown;
  const beforeTank = (tank: unknown): unknown => {
    isPartial ||= found > MOST_FAULTS;
    // Zod skips `afterTank` on some faults, so each tank counts for one until then.
    found++;
    given = isPartial ? STAND_IN : tank;
    return given;
  };
  const afterTank = (tank: unknown, { issues }: z.RefinementCtx): void => {
    found += issues.length - 1;
    if (issues.length === 0) reuseLists(tank, given);
  };
  const { tanks } = scenarioSchema.shape;
  const element = z.preprocess(beforeTank, tanks.element.superRefine(afterTank, { when: () => true }));
  const limited = tanks.clone({ ...tanks.def, element: element as unknown as typeof tanks.element });
  const result = scenarioSchema
    .safeExtend({ tanks: limited })
    .safeParse(value, { error: (issue) => wordIssue(issue, fullLength?.(issue.path ?? [])) });
  return result.success ? { scenario: result.data } : { faults: faultsOf(result.error.issues), isPartial };
}
