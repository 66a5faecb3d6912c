import type { JsonSchema } from "./json-schema.ts";

/** The brackets that the format allows at one place in a file. With neither, only a plain value may stand there. */
export type Layout = {
  object?: Map<string, Layout>;
  list?: { entry: Layout; most: number };
};

function choicesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.oneOf ?? schema.anyOf)?.flatMap(choicesOf) ?? [schema];
}

/** Allows whatever any of the schemas does, since a `kind` may come after the settings that depend on it. */
export function layoutOf(schemas: JsonSchema[]): Layout {
  const choices = schemas.flatMap(choicesOf);
  const objects = choices.flatMap(({ properties }) => (properties ? [properties] : []));
  const lists = choices.filter(({ type }) => type === "array");
  const layout: Layout = {};
  if (objects.length > 0) {
    const names = [...new Set(objects.flatMap(Object.keys))];
    layout.object = new Map(
      names.map((name) => [name, layoutOf(objects.flatMap((fields) => fields[name] ?? []) as JsonSchema[])]),
    );
  }
  if (lists.length > 0) {
    layout.list = {
      entry: layoutOf(lists.flatMap(({ items }) => items) as JsonSchema[]),
      most: Math.max(
        ...lists.map(({ items, maxItems }) => maxItems ?? (Array.isArray(items) ? items.length : Infinity)),
      ),
    };
  }
  return layout;
}
