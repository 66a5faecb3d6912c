import * as z from "zod";
import { progressSchema } from "../../game/campaign/progress-format.ts";
import { DIFFICULTY_NAMES } from "../../game/difficulty.ts";
import { Button } from "../input/buttons.ts";
import type { Store, StoredFormat } from "./store.ts";

const SAVE_VERSION = 3;

/** By `KeyboardEvent.code`, the key's place, so that WASD is ZQSD on a French keyboard. */
export const DEFAULT_KEYS = {
  forward: "KeyW",
  back: "KeyS",
  left: "KeyA",
  right: "KeyD",
  fire: "Space",
  zoom: "ShiftLeft",
  weapon1: "Digit1",
  weapon2: "Digit2",
  weapon3: "Digit3",
  weapon4: "Digit4",
  lookLeft: "KeyQ",
  lookRight: "KeyE",
  overhead: "KeyV",
  overlay: "KeyO",
  retry: "KeyR",
  mark: "KeyF",
};
export type KeyAction = keyof typeof DEFAULT_KEYS;
export const KEY_ACTIONS = Object.keys(DEFAULT_KEYS) as KeyAction[];

/** By `MouseEvent.button`: left, middle, right. */
export const DEFAULT_MOUSE: Record<string, KeyAction> = { 0: "fire", 1: "overhead", 2: "zoom" };

export const DEFAULT_BUTTONS = {
  fire: Button.rightTrigger,
  zoom: Button.leftTrigger,
  previousWeapon: Button.leftBumper,
  nextWeapon: Button.rightBumper,
  lookLeft: Button.left,
  lookRight: Button.right,
  overhead: Button.up,
  overlay: Button.select,
  retry: Button.north,
  mark: Button.down,
};
export type PadAction = keyof typeof DEFAULT_BUTTONS;
export const PAD_ACTIONS = Object.keys(DEFAULT_BUTTONS) as PadAction[];

export type Action = KeyAction | PadAction;

const difficulty = z.enum(DIFFICULTY_NAMES);
const fraction = z.number().min(0).max(1);
const deadZone = z.number().min(0).max(0.6);

const padSchema = z.object({
  /** Whether the tank goes the way that the stick points, or the stick is its throttle and steering. */
  driving: z.enum(["towards", "tank"]).default("towards"),
  deadZones: z.object({ left: deadZone.default(0.2), right: deadZone.default(0.15) }).prefault({}),
  /** A factor on how fast the stick moves the sight. */
  aimSpeed: z.number().min(0.4).max(2).default(1),
  invertsAim: z.boolean().default(false),
  swapsSticks: z.boolean().default(false),
  rumble: fraction.default(0.8),
  /** Only those that were changed. */
  buttons: z.partialRecord(z.enum(PAD_ACTIONS), z.int().min(0)).default({}),
});

const saveSchema = z.object({
  version: z.literal(SAVE_VERSION),
  settings: z
    .object({
      /** What other players see. Empty until one is chosen. */
      name: z.string().default(""),
      difficulty: difficulty.default("normal"),
      volume: fraction.default(0.7),
      musicVolume: fraction.default(0.5),
      quality: z.enum(["auto", "low", "medium", "high"]).default("auto"),
      /** Null follows the system's setting. */
      reducedMotion: z.boolean().nullable().default(null),
      /** Only those that were changed. */
      keys: z.partialRecord(z.enum(KEY_ACTIONS), z.string().min(1)).default({}),
      /** By code, what each key typed when it was chosen. */
      keyLabels: z.record(z.string(), z.string()).default({}),
      mouse: z.record(z.string(), z.enum(KEY_ACTIONS)).default(DEFAULT_MOUSE),
      pad: padSchema.prefault({}),
    })
    .prefault({}),
  ...progressSchema.shape,
});

export type Save = z.output<typeof saveSchema>;
export type Settings = Save["settings"];
export type PadSettings = Settings["pad"];
export type SaveStore = Store<Save>;

const changedKeys = z.record(z.string(), z.string()).default({});
const version1 = z.looseObject({
  settings: z.looseObject({ volume: fraction.default(0.7), keys: changedKeys }).prefault({}),
});

/** The changed inputs, with a spare one for a new action if its default has been given other work. */
function withRoomFor<Input>(
  action: string,
  defaults: Record<string, Input>,
  changed: Record<string, Input>,
  spares: Input[],
): Record<string, Input> {
  const taken = Object.values({ ...defaults, ...changed, [action]: undefined });
  const spare = spares.find((input) => !taken.includes(input));
  return spare === undefined || !taken.includes(defaults[action]) ? changed : { ...changed, [action]: spare };
}

const SPARE_KEYS = [..."ZXCGHJKLBNMTYUIP"].map((letter) => `Key${letter}`);
const SPARE_BUTTONS = [Button.west, Button.south, Button.east, Button.leftStick, Button.rightStick];

/** Version 1 had no zoom and no music. Neither may take a key or a button that had other work, or break a silence. */
function fromVersion1(old: unknown): unknown {
  const save = version1.parse(old);
  const { keys, volume } = save.settings;
  const settings = {
    ...save.settings,
    musicVolume: Math.min(volume, 0.5),
    keys: withRoomFor("zoom", DEFAULT_KEYS, keys, SPARE_KEYS),
    mouse: { 0: "fire", 1: "zoom", 2: "overhead" },
  };
  return { ...save, version: 2, settings };
}

const version2 = z.looseObject({
  settings: z
    .looseObject({
      keys: changedKeys,
      pad: z.looseObject({ buttons: z.record(z.string(), z.number()).default({}) }).prefault({}),
    })
    .prefault({}),
});

/** Version 2 could not mark a spot. */
function fromVersion2(old: unknown): unknown {
  const save = version2.parse(old);
  const { keys, pad } = save.settings;
  const spareButtons = [...SPARE_BUTTONS, ...Object.values(DEFAULT_BUTTONS)];
  const settings = {
    ...save.settings,
    keys: withRoomFor("mark", DEFAULT_KEYS, keys, SPARE_KEYS),
    pad: { ...pad, buttons: withRoomFor<number>("mark", DEFAULT_BUTTONS, pad.buttons, spareButtons) },
  };
  return { ...save, version: 3, settings };
}

export const SAVE: StoredFormat<Save> = {
  key: "deflection.save",
  version: SAVE_VERSION,
  schema: saveSchema,
  what: "progress and settings",
  migrations: { 1: fromVersion1, 2: fromVersion2 },
};
