import * as z from "zod";
import { readScenario } from "../../scenario/read.ts";
import { armedGunnerSettings } from "../../sim/weapons/registry.ts";
import type { StoredFormat } from "./store.ts";

const WORK_VERSION = 3;

/** From a scenario file's text, which has its own version. */
export function storedScene(text: string): ReturnType<typeof readScenario> | undefined {
  try {
    return readScenario(text, "stored");
  } catch {
    return undefined;
  }
}

/** One of the user's modules: the editor's text, once it has been touched, and the texts that others have replaced. */
const code = z
  .object({
    text: z.string().optional(),
    earlier: z.array(z.string()).default([]),
    /** The text was not typed here, and the user has yet to run it. */
    isHeld: z.boolean().default(false),
  })
  .prefault({});

export const EXPERIMENT_KINDS = ["gunners", "sweep", "range"] as const;
export const FIELDS = ["predictors", "solvers", "pinned"] as const;

/** What the Compare panel is set to. */
const compare = z.object({
  kind: z.enum(EXPERIMENT_KINDS).default("gunners"),
  /** Of firing, in each run of a comparison. */
  seconds: z.number().default(120),
  field: z.enum(FIELDS).default("predictors"),
  /** Entrants of the field that are switched off, by name. */
  excused: z.array(z.string()).default(["custom"]),
  pinned: z.array(z.object({ name: z.string(), gunner: armedGunnerSettings })).default([]),
  /** What is left out follows the scene. */
  sweep: z
    .object({
      setting: z.string().default("gunner.speed"),
      from: z.number().optional(),
      to: z.number().optional(),
      steps: z.number().default(9),
      seconds: z.number().optional(),
      invulnerable: z.boolean().default(false),
    })
    .prefault({}),
});

const workSchema = z.object({
  version: z.literal(WORK_VERSION),
  /** What is open: a preset's name, or the user's own scene. */
  preset: z.string().optional(),
  scene: z.string().refine(storedScene).optional(),
  /** The scene that the open mission was made from. */
  plain: z.string().optional(),
  /** The user's scenes that others have replaced, newest first. Each is read only when it is shown. */
  earlier: z.array(z.string()).default([]),
  code: z.object({ predictor: code, driver: code }).prefault({}),
  compare: compare.prefault({}),
});

export type StoredWork = z.output<typeof workSchema>;

/** Version 1 had only a predictor's text. */
function fromVersion1(old: unknown): unknown {
  const { predictor, ...rest } = old as { predictor?: string };
  return { ...rest, version: 2, code: { predictor: { text: predictor } } };
}

export const WORK: StoredFormat<StoredWork> = {
  key: "deflection.sandbox",
  version: WORK_VERSION,
  schema: workSchema,
  migrations: { 1: fromVersion1, 2: (old) => ({ ...(old as object), version: 3 }) },
  what: "sandbox work",
};
