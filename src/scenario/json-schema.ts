import * as z from "zod";
import { scenarioSchema } from "./schema.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The file format as editors know it. The sandbox builds its settings from the same description. */
export function describeFormat(): JsonSchema {
  const schema = z.toJSONSchema(scenarioSchema, { io: "input", target: "draft-7" });
  // These two are VS Code's own, and stop it from marking what the reader accepts.
  return { title: "Deflection scenario", allowComments: true, allowTrailingCommas: true, ...schema };
}
