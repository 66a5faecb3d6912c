import type { Quality } from "../../view/scene-renderer.ts";
import type { Host } from "../host.ts";
import { ACTIONS, type Action, DEFAULT_KEYS, type Settings } from "./format.ts";

export function qualityOf({ store, stage }: Host): Quality {
  const { quality } = store.save.settings;
  return quality === "auto" ? stage.suitedQuality : quality;
}

export function reducesMotion({ reducedMotion }: Settings): boolean {
  return reducedMotion ?? matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function keyFor({ keys }: Settings, action: Action): string {
  return keys[action] ?? DEFAULT_KEYS[action];
}

/** The arrows drive too, unless they have been given other work. */
const ARROWS: Record<string, Action> = {
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export function actionOf(settings: Settings, code: string): Action | undefined {
  return ACTIONS.find((action) => keyFor(settings, action) === code) ?? ARROWS[code];
}

/** An action that had the key takes this one's old key, so none is ever left without. */
export function rebind(settings: Settings, action: Action, code: string): void {
  const holder = ACTIONS.find((other) => keyFor(settings, other) === code);
  if (holder) settings.keys[holder] = keyFor(settings, action);
  settings.keys[action] = code;
}

let layout: Map<string, string> | undefined;
// Only Chromium can say what is printed on a key, and not in every frame.
(globalThis.navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } } | undefined)?.keyboard
  ?.getLayoutMap()
  .then(
    (map) => {
      layout = map;
    },
    () => undefined,
  );

export function keyName(settings: Settings, action: Action): string {
  const code = keyFor(settings, action);
  const printed = code.startsWith("Digit") ? undefined : layout?.get(code)?.toUpperCase();
  return printed ?? code.replace(/^(Key|Digit)/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
}
