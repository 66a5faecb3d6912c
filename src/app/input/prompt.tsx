import type { JSX } from "preact";
import type { Action, Settings } from "../storage/format.ts";
import { buttonFor, keyName } from "../storage/preferences.ts";
import { buttonName } from "./buttons.ts";
import { pad } from "./pad.ts";

/** The key or the pad's button, whichever device is in use. `button` may also be words, as for a stick. */
export function Prompt({ keys, button }: { keys?: string; button?: number | string }): JSX.Element | null {
  const name = !pad.inUse ? keys : typeof button === "number" ? buttonName(button, pad.id) : button;
  return name === undefined ? null : <kbd class={pad.inUse ? "pad" : undefined}>{name}</kbd>;
}

export function ActionPrompt({ settings, action }: { settings: Settings; action: Action }): JSX.Element {
  return <Prompt keys={keyName(settings, action)} button={buttonFor(settings, action)} />;
}
