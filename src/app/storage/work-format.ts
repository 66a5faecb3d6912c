import * as z from "zod";
import { readScenario } from "../../scenario/read.ts";
import type { StoredFormat } from "./store.ts";

const WORK_VERSION = 1;

/** A scenario file's text, which has its own version. */
const scenarioText = z.string().refine((text) => {
  try {
    return Boolean(readScenario(text, "stored"));
  } catch {
    return false;
  }
});

const workSchema = z.object({
  version: z.literal(WORK_VERSION),
  /** What is open: a preset's name, or the user's own scene. */
  preset: z.string().optional(),
  scene: scenarioText.optional(),
  /** The user's scenes that others have replaced, newest first. */
  earlier: z.array(scenarioText).default([]),
  /** The editor's text, once it has been touched. */
  predictor: z.string().optional(),
});

export type StoredWork = z.output<typeof workSchema>;

export const WORK: StoredFormat<StoredWork> = {
  key: "deflection.sandbox",
  version: WORK_VERSION,
  schema: workSchema,
  what: "sandbox work",
};
