import type { JsonSchema } from "../json-schema.ts";

/** The brackets that the format allows at one place in a file. With neither, only a plain value may stand there. */
export type Nesting = {
  object?: Map<string, Nesting>;
  list?: { entry: Nesting; most: number };
};

function choicesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.oneOf ?? schema.anyOf)?.flatMap(choicesOf) ?? [schema];
}

/** Allows whatever any of the schemas does, since a `kind` may come after the settings that depend on it. */
export function nestingOf(schemas: JsonSchema[]): Nesting {
  const choices = schemas.flatMap(choicesOf);
  const objects = choices.flatMap(({ properties }) => (properties ? [properties] : []));
  const lists = choices.filter(({ type }) => type === "array");
  const nesting: Nesting = {};
  if (objects.length > 0) {
    const names = [...new Set(objects.flatMap(Object.keys))];
    nesting.object = new Map(
      names.map((name) => [name, nestingOf(objects.flatMap((fields) => fields[name] ?? []) as JsonSchema[])]),
    );
  }
  if (lists.length > 0) {
    nesting.list = {
      entry: nestingOf(lists.flatMap(({ items }) => items) as JsonSchema[]),
      most: Math.max(
        ...lists.map(({ items, maxItems }) => maxItems ?? (Array.isArray(items) ? items.length : Infinity)),
      ),
    };
  }
  return nesting;
}
