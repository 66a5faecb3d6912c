import { useLayoutEffect, useMemo } from "preact/hooks";
import { useWindowEvent } from "../../../../ui/use-window-event.ts";
import { Button } from "../../../input/buttons.ts";
import { pad } from "../../../input/pad.ts";
import { keyWorksMenus, worksMenus } from "../../../input/pad-menus.ts";
import { WheelSteps } from "../../../input/wheel.ts";
import type { Action } from "../../../storage/format.ts";
import { actionOf, padActionOf } from "../../../storage/preferences.ts";
import type { Battle } from "../battle.ts";

/** For each `MouseEvent.button`, its bit in `MouseEvent.buttons`. */
const MOUSE_BITS = [1, 4, 2];

/** Does what an action does once, at the moment of its press. */
function act({ input: { keys: input }, view, playback }: Battle, action: Action): void {
  const count = playback?.snapshot.frame.player?.weapons.length ?? 1;
  const chosen = action.startsWith("weapon") ? Number(action.at(-1)) - 1 : count;
  if (chosen < count) input.weapon = chosen;
  if (action === "nextWeapon") input.weapon = (input.weapon + 1) % count;
  if (action === "previousWeapon") input.weapon = (input.weapon + count - 1) % count;
  if (action === "overhead" && view) view.camera.overhead = !view.camera.overhead;
  if (action === "overlay" && view) view.showsOverlay = !view.showsOverlay;
}

function useKeyboard(battle: Battle): void {
  const { keys: input } = battle.input;
  useWindowEvent("keydown", (event) => {
    const action = actionOf(battle.host.store.save.settings, event.code);
    if (event.metaKey) input.letGo();
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    if (battle.phase === "results" && action === "retry" && !event.repeat && !keyWorksMenus(event.code)) battle.retry();
    if (battle.phase !== "playing") return;
    if (event.code === "Escape") battle.pause();
    if (!action) return;
    event.preventDefault();
    input.press(event.code, action);
    if (!event.repeat) act(battle, action);
  });
  useWindowEvent("keyup", ({ code }) => input.release(code));
}

function useMouse(battle: Battle): void {
  const { input } = battle;
  // Only the first button down is a pointerdown. Each one after it comes as a pointermove that names it.
  const follow = ({ clientX, clientY, button, buttons, target }: PointerEvent): void => {
    if (!pad.inUse) input.pointer = { x: clientX / innerWidth, y: clientY / innerHeight };
    input.hasMouse = true;
    for (const [other, bit] of MOUSE_BITS.entries()) if (!(buttons & bit)) input.keys.release(`Mouse${other}`);
    const action = buttons & MOUSE_BITS[button] ? battle.host.store.save.settings.mouse[button] : undefined;
    if (!action || !(target instanceof HTMLCanvasElement)) return;
    if (battle.phase === "results" && action === "retry") battle.retry();
    if (battle.phase !== "playing") return;
    input.keys.press(`Mouse${button}`, action);
    act(battle, action);
  };
  useWindowEvent("pointerdown", follow);
  useWindowEvent("pointermove", follow);
  useWindowEvent("pointerup", follow);
  useWindowEvent("pointerout", ({ relatedTarget }) => {
    input.hasMouse = relatedTarget !== null;
  });
  useWindowEvent("contextmenu", (event) => event.preventDefault());
  const wheel = useMemo(() => new WheelSteps(), []);
  useWindowEvent("wheel", (event) => {
    const step = wheel.step(event);
    if (battle.phase === "playing" && step !== 0) act(battle, step > 0 ? "nextWeapon" : "previousWeapon");
  });
}

function usePad(battle: Battle): void {
  const { keys: input } = battle.input;
  useWindowEvent("padpress", (event) => {
    if (event.defaultPrevented) return;
    const { button } = event.detail;
    const { phase } = battle;
    const action = padActionOf(battle.host.store.save.settings, button);
    if (phase === "playing") {
      event.preventDefault();
      if (button === Button.start) battle.pause();
      if (!action) return;
      input.press(`Pad${button}`, action);
      act(battle, action);
    } else if (button === Button.start) {
      if (phase === "paused" && !battle.fault) battle.play();
      if (phase === "briefing") battle.begin();
    } else if (phase === "results" && action === "retry" && !worksMenus(button)) {
      battle.retry();
    }
  });
  useWindowEvent("padrelease", ({ detail }) => input.release(`Pad${detail.button}`));
  useWindowEvent("padstep", (event) => battle.phase === "playing" && event.preventDefault());
  useWindowEvent("padlost", () => battle.pause("The gamepad was unplugged. Plug it in again, or use the keyboard."));
}

/** Wires the keyboard, the mouse and the gamepad to a battle, and pauses it when the player cannot be playing. */
export function useControls(battle: Battle): void {
  useKeyboard(battle);
  useMouse(battle);
  usePad(battle);
  useWindowEvent("blur", () => battle.pause());
  useWindowEvent("pagehide", () => battle.keepResult());
  useLayoutEffect(() => {
    const pauseIfHidden = (): void => void (document.hidden && battle.pause());
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", pauseIfHidden, { signal });
    document.addEventListener("webglcontextlost", () => battle.pause(), { signal, capture: true });
    return () => listening.abort();
  }, [battle]);
}
