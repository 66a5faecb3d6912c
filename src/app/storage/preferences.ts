import { signal } from "@preact/signals";
import type { Quality } from "../../view/scene-renderer.ts";
import type { Host } from "../host.ts";
import {
  type Action,
  DEFAULT_BUTTONS,
  DEFAULT_KEYS,
  KEY_ACTIONS,
  type KeyAction,
  PAD_ACTIONS,
  type PadAction,
  type Settings,
} from "./format.ts";

export function qualityOf({ store, stage }: Host): Quality {
  const { quality } = store.save.settings;
  return quality === "auto" ? stage.suitedQuality : quality;
}

export function reducesMotion({ reducedMotion }: Settings): boolean {
  return reducedMotion ?? matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Gives `action` an input. An action that had it takes this one's old input, so none is ever left without. */
function swapIn<Name extends string, Input>(
  defaults: Record<Name, Input>,
  changed: Partial<Record<Name, Input>>,
  action: Name,
  input: Input,
): Name | undefined {
  const bound = { ...defaults, ...changed };
  const holder = (Object.keys(bound) as Name[]).find((other) => other !== action && bound[other] === input);
  if (holder) changed[holder] = bound[action];
  changed[action] = input;
  return holder;
}

export function keyFor({ keys }: Settings, action: KeyAction): string {
  return keys[action] ?? DEFAULT_KEYS[action];
}

/** The arrows drive too, unless they have been given other work. */
const ARROWS: Record<string, KeyAction> = {
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export function actionOf(settings: Settings, code: string): KeyAction | undefined {
  return KEY_ACTIONS.find((action) => keyFor(settings, action) === code) ?? ARROWS[code];
}

/** `typed` is what the key types. Gives the action that it was swapped with, if any. */
export function rebind(settings: Settings, action: KeyAction, code: string, typed = ""): KeyAction | undefined {
  if (/^\S$/u.test(typed) && !code.startsWith("Numpad")) settings.keyLabels[code] = typed;
  return swapIn(DEFAULT_KEYS, settings.keys, action, code);
}

function mouseButtonFor({ mouse }: Settings, action: Action): number | undefined {
  const button = Object.keys(mouse).find((button) => mouse[button] === action);
  return button === undefined ? undefined : Number(button);
}

/** Gives the action that had the button. That takes this one's old button if it had one, and keeps its key in any case. */
export function rebindMouse(settings: Settings, action: KeyAction, button: number): KeyAction | undefined {
  const holder = settings.mouse[button];
  const old = mouseButtonFor(settings, action);
  if (old !== undefined && holder) settings.mouse[old] = holder;
  else if (old !== undefined) delete settings.mouse[old];
  settings.mouse[button] = action;
  return holder === action ? undefined : holder;
}

export function buttonFor({ pad }: Settings, action: Action): number | undefined {
  return { ...DEFAULT_BUTTONS, ...pad.buttons }[action as PadAction];
}

export function padActionOf(settings: Settings, button: number): PadAction | undefined {
  return PAD_ACTIONS.find((action) => buttonFor(settings, action) === button);
}

/** Gives the action that it was swapped with, if any. */
export function rebindButton(settings: Settings, action: PadAction, button: number): PadAction | undefined {
  return swapIn<PadAction, number>(DEFAULT_BUTTONS, settings.pad.buttons, action, button);
}

export function stickNames({ pad }: Settings): { drive: string; aim: string } {
  return pad.swapsSticks ? { drive: "Right stick", aim: "Left stick" } : { drive: "Left stick", aim: "Right stick" };
}

const layout = signal<Map<string, string>>();
// Only Chromium can say what is printed on a key, and not in every frame.
(globalThis.navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } } | undefined)?.keyboard
  ?.getLayoutMap()
  .then(
    (map) => {
      layout.value = map;
    },
    () => undefined,
  );

/** Undefined for an action that only a pad has. */
export function keyName(settings: Settings, action: Action): string | undefined {
  const code = keyFor(settings, action as KeyAction) as string | undefined;
  if (!code) return undefined;
  const printed = code.startsWith("Digit") ? undefined : (layout.value?.get(code) ?? settings.keyLabels[code]);
  return (
    printed?.toUpperCase() ??
    code
      .replace(/^(Key|Digit)/, "")
      .replace(/^ShiftLeft$/, "Shift")
      .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
  );
}

/** Undefined for an action that has no mouse button. */
export function mouseName(settings: Settings, action: Action): string | undefined {
  const button = mouseButtonFor(settings, action);
  return button === undefined ? undefined : `${["Left", "Middle", "Right"][button]} click`;
}
