import * as z from "zod";
import { DIFFICULTY_NAMES } from "../../scenario/difficulty.ts";
import type { Store, StoredFormat } from "./store.ts";

const SAVE_VERSION = 1;

/** By `KeyboardEvent.code`, the key's place, so that WASD is ZQSD on a French keyboard. */
export const DEFAULT_KEYS = {
  forward: "KeyW",
  back: "KeyS",
  left: "KeyA",
  right: "KeyD",
  fire: "Space",
  weapon1: "Digit1",
  weapon2: "Digit2",
  weapon3: "Digit3",
  weapon4: "Digit4",
  lookLeft: "KeyQ",
  lookRight: "KeyE",
  overhead: "KeyV",
  overlay: "KeyO",
  retry: "KeyR",
};
export type Action = keyof typeof DEFAULT_KEYS;
export const ACTIONS = Object.keys(DEFAULT_KEYS) as Action[];

const difficulty = z.enum(DIFFICULTY_NAMES);

const saveSchema = z.object({
  version: z.literal(SAVE_VERSION),
  settings: z
    .object({
      difficulty: difficulty.default("normal"),
      volume: z.number().min(0).max(1).default(0.7),
      quality: z.enum(["auto", "low", "medium", "high"]).default("auto"),
      /** Null follows the system's setting. */
      reducedMotion: z.boolean().nullable().default(null),
      /** Only those that were changed. */
      keys: z.partialRecord(z.enum(ACTIONS), z.string().min(1)).default({}),
    })
    .prefault({}),
  /** The best of each figure among a mission's wins, by its file's name. */
  missions: z
    .record(
      z.string(),
      z.partialRecord(difficulty, z.object({ time: z.number().min(0), accuracy: z.number().min(0).max(1) })),
    )
    .default({}),
  endless: z.partialRecord(difficulty, z.object({ score: z.int().min(0), wave: z.int().min(1) })).default({}),
});

export type Save = z.output<typeof saveSchema>;
export type Settings = Save["settings"];
export type SaveStore = Store<Save>;

export const SAVE: StoredFormat<Save> = {
  key: "deflection.save",
  version: SAVE_VERSION,
  schema: saveSchema,
  what: "progress and settings",
};
