import fc from "fast-check";
import { describeFormat } from "../json-schema.ts";
import { scenarioSchema } from "../schema.ts";

/** Any value that a part of the JSON Schema allows, with short lists. */
function valuesOf(schema) {
  if ("const" in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.oneOf) return fc.oneof(...schema.oneOf.map(valuesOf));
  const min = schema.minimum ?? (schema.exclusiveMinimum ?? 0) + 1e-9;
  const { maximum: max = 1e9, items, properties = {}, required = [] } = schema;
  const fields = () => Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, valuesOf(inner)]));
  return {
    boolean: () => fc.boolean(),
    integer: () => fc.integer({ min: Math.max(min, -1e9), max: Math.min(max, 1e9) }),
    // JSON has no negative zero.
    number: () => fc.double({ min, max, noNaN: true }).map((value) => value + 0),
    string: () => fc.string({ unit: "binary", minLength: 1, maxLength: 20 }),
    array: () =>
      Array.isArray(items)
        ? fc.tuple(...items.map(valuesOf))
        : fc.array(valuesOf(items), { minLength: schema.minItems ?? 0, maxLength: 3 }),
    object: () => fc.record(fields(), { requiredKeys: required }),
  }[schema.type]();
}

/** A tank that fits the smallest map, with places that suit whether it flies, and samples in their order. */
function fitted(tank) {
  const near = (metres) => (metres % 10) + 0;
  const suited = ([x, y, z]) => (tank.flying ? [x, y, z] : [x, z]);
  const { driver, size } = tank;
  return {
    ...tank,
    position: suited(tank.position.map(near)),
    ...(size && { size: size.map((metres) => Math.min(metres, 10)) }),
    ...(driver?.waypoints && { driver: { ...driver, waypoints: driver.waypoints.map(suited) } }),
    ...(driver?.samples && {
      driver: { ...driver, samples: driver.samples.map(([, ...point], time) => [time, ...point.map(near)]) },
    }),
  };
}

/** Scenarios that use every setting that the format has, but those of missions. */
export const anyScenario = valuesOf(describeFormat())
  .map(({ mission: _, tanks, ...file }) => ({
    ...file,
    tanks: tanks.map(({ player: _, wave: __, ...tank }) => fitted(tank)),
  }))
  .map((file) => scenarioSchema.safeParse(file).data)
  .filter(Boolean);
