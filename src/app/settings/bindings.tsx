import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { Button, buttonName } from "../input/buttons.ts";
import { pad } from "../input/pad.ts";
import { type Action, KEY_ACTIONS, PAD_ACTIONS, type SaveStore, type Settings } from "../storage/format.ts";
import { buttonFor, keyName, mouseName, rebind, rebindButton, rebindMouse } from "../storage/preferences.ts";

const ACTION_NAMES: Record<Action, string> = {
  forward: "Forward",
  back: "Reverse",
  left: "Turn left",
  right: "Turn right",
  fire: "Fire",
  zoom: "Zoom",
  weapon1: "Weapon 1",
  weapon2: "Weapon 2",
  weapon3: "Weapon 3",
  weapon4: "Weapon 4",
  previousWeapon: "Previous weapon",
  nextWeapon: "Next weapon",
  lookLeft: "Look left",
  lookRight: "Look right",
  overhead: "Overhead view",
  mark: "Mark a spot",
  overlay: "Debug overlay",
  retry: "Retry",
};

const CAPTURE = true;

export function keysOf(settings: Settings, action: Action): string {
  return [keyName(settings, action), mouseName(settings, action)].filter(Boolean).join(", ");
}

export function buttonOf(settings: Settings, action: Action): string {
  return buttonName(buttonFor(settings, action) ?? 0, pad.id);
}

function claim(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The action that waits for its new input, and what to tell the player. */
function useListening<Name extends Action>(store: SaveStore, nameOf: (settings: Settings, action: Action) => string) {
  const [action, setAction] = useState<Name | undefined>(undefined);
  const [message, say] = useState<string | undefined>(undefined);
  const listen = (next?: Name): void => {
    setAction(next);
    say(undefined);
  };
  const bind = (change: (settings: Settings) => Action | undefined): void => {
    setAction(undefined);
    store.update(({ settings }) => {
      const other = change(settings);
      say(other && `${ACTION_NAMES[other]} had that, and is now on ${nameOf(settings, other)}.`);
    });
  };
  const rows = (actions: Name[], asking: string): JSX.Element => (
    <div class="keys">
      {actions.map((row) => (
        <button key={row} type="button" aria-pressed={action === row} onClick={() => listen(row)}>
          {ACTION_NAMES[row]} <b>{action === row ? asking : nameOf(store.save.settings, row)}</b>
        </button>
      ))}
    </div>
  );
  return { action, message, say, listen, bind, rows };
}

/** It listens on the window, since Safari gives a clicked button no focus, and so no keys. */
export function KeyBindings({ store }: { store: SaveStore }): JSX.Element {
  const { action, message, say, listen, bind, rows } = useListening<(typeof KEY_ACTIONS)[number]>(store, keysOf);
  const tookMouse = useRef(false);
  useWindowEvent(
    "keydown",
    (event) => {
      if (!action) return;
      claim(event);
      const modifier = event.ctrlKey ? "Ctrl" : event.altKey ? "Alt" : event.metaKey ? "Cmd or Windows" : undefined;
      if (event.repeat) return;
      if (event.code === "Escape") listen();
      else if (modifier)
        say(`${modifier} cannot be used: with a driving key it makes a browser shortcut. Try another key.`);
      else if (event.code === "") say("The browser does not say which key that is. Try another key.");
      else bind((settings) => rebind(settings, action, event.code, event.shiftKey ? "" : event.key));
    },
    CAPTURE,
  );
  useWindowEvent(
    "mousedown",
    (event) => {
      const { button, detail, target } = event;
      tookMouse.current = false;
      // The second click of a double click chooses nothing.
      if (!action || (button === 0 && detail > 1)) return;
      if (button === 0 && !(target as Element).closest(".keys [aria-pressed=true]")) return listen();
      claim(event);
      tookMouse.current = true;
      if (button > 2) say("That button turns the browser's pages. Use the left, middle or right one.");
      else bind((settings) => rebindMouse(settings, action, button));
    },
    CAPTURE,
  );
  const finishMouse = (event: MouseEvent): void => void (tookMouse.current && event.detail > 0 && claim(event));
  useWindowEvent("click", finishMouse, CAPTURE);
  useWindowEvent("mouseup", finishMouse, CAPTURE);
  useWindowEvent("contextmenu", (event) => tookMouse.current && event.preventDefault());
  useWindowEvent("padpress", () => action && listen());
  return (
    <>
      {rows(KEY_ACTIONS, "Press a key")}
      <p class="quiet note" role="status">
        {message ??
          (action
            ? "Press a key, or a mouse button over this row. Esc keeps it as it is."
            : "Choose a row to change it.")}
      </p>
    </>
  );
}

export function PadBindings({ store }: { store: SaveStore }): JSX.Element {
  const { action, message, listen, bind, rows } = useListening<(typeof PAD_ACTIONS)[number]>(store, buttonOf);
  useWindowEvent(
    "padpress",
    (event) => {
      if (!action) return;
      claim(event);
      const { button } = event.detail;
      if (button === Button.start) listen();
      else bind((settings) => rebindButton(settings, action, button));
    },
    CAPTURE,
  );
  useWindowEvent("padstep", (event) => action && claim(event), CAPTURE);
  useWindowEvent(
    "keydown",
    (event) => {
      if (!action || event.code !== "Escape") return;
      claim(event);
      listen();
    },
    CAPTURE,
  );
  const asking = `Press a button. ${buttonName(Button.start, pad.id)}, which always pauses, keeps it as it is.`;
  const idle = pad.id ? "Choose a row to change it." : "No gamepad has been found. Plug one in and press a button.";
  return (
    <>
      {rows(PAD_ACTIONS, "Press a button")}
      <p class="quiet note" role="status">
        {message ?? (action ? asking : idle)}
      </p>
    </>
  );
}
