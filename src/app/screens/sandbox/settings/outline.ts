import type { UnpoweredSolverName } from "../../../../ballistics/options.ts";
import { type SettingPath, valueAt } from "../../../../scenario/change.ts";
import { describeFormat, type JsonSchema } from "../../../../scenario/json-schema.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { aimingOf, settingsNotOf } from "../../../../sim/gunnery/aiming.ts";

const FORMAT = describeFormat();

/** The shapes that something with a `kind` can have, by kind. */
export function kindsOf({ oneOf = [] }: JsonSchema): Map<string, JsonSchema> {
  return new Map(oneOf.map((shape) => [String(valueAt(shape, ["properties", "kind", "const"])), shape]));
}

/** The settings within an object, whose kind may decide them. */
export function fieldsOf(schema: JsonSchema, value: unknown): Record<string, JsonSchema> {
  const shape = schema.oneOf ? kindsOf(schema).get(String(valueAt(value, ["kind"]))) : schema;
  return (shape?.properties ?? {}) as Record<string, JsonSchema>;
}

/** What the format says of one setting in a scenario. */
export function schemaAt(scenario: Scenario, path: SettingPath): JsonSchema {
  return path.reduce((schema: JsonSchema, step, depth) => {
    if (typeof step === "string") return fieldsOf(schema, valueAt(scenario, path.slice(0, depth)))[step] ?? {};
    return ((Array.isArray(schema.items) ? schema.items[step] : schema.items) ?? {}) as JsonSchema;
  }, FORMAT);
}

export const isNumber = ({ type }: JsonSchema): boolean => type === "number" || type === "integer";

/** Every number at or under a path, but for those in lists. */
export function numbersUnder(scenario: Scenario, path: SettingPath): SettingPath[] {
  const schema = schemaAt(scenario, path);
  if (isNumber(schema)) return [path];
  const value = valueAt(scenario, path);
  return value ? Object.keys(fieldsOf(schema, value)).flatMap((name) => numbersUnder(scenario, [...path, name])) : [];
}

/** "maxRange" as "Max range". */
export function labelOf(name: string | number): string {
  const words = String(name).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

/** What each number in a row stands for. */
export function axesOf({ description = "" }: JsonSchema, length: number): string[] {
  if (description.includes("width, height and length")) return ["width", "height", "length"];
  return [...(length === 2 ? "xz" : length === 3 ? "xyz" : "txyz")];
}

const UNITS: [RegExp, string][] = [
  [/^Degrees a second/, "°/s"],
  [/^Degrees/, "°"],
  [/^Seconds/, "s"],
  [/^Metres|^Full extent|^\[x, z\]/, "m"],
];

/** A setting's description leads with its unit, or ends with it. */
export function unitOf({ description = "" }: JsonSchema): string | undefined {
  return UNITS.find(([words]) => words.test(description))?.[1] ?? /(?:^|, )(m\/s²?|1\/[ms])/.exec(description)?.[1];
}

/** The solver that a tank's gunner uses, whether it names one or not. */
export function solverAt({ tanks, world }: Scenario, tank: number): UnpoweredSolverName | undefined {
  const gunner = tanks[tank]?.gunner;
  return gunner && aimingOf(gunner, world.drag).solver;
}

/** A setting's value, or the default that is in force. One that only another solver takes has none. */
export function valueInForce(scenario: Scenario, path: SettingPath): unknown {
  const given = valueAt(scenario, path);
  const gunner = path.at(-2) === "gunner" && scenario.tanks[Number(path[1])].gunner;
  if (given !== undefined || !gunner) return given ?? schemaAt(scenario, path).default;
  const aiming = aimingOf(gunner, scenario.world.drag);
  return settingsNotOf(aiming.solver).some((name) => name === path.at(-1))
    ? undefined
    : valueAt(aiming, path.slice(-1));
}
