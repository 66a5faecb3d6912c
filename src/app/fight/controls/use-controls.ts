import { useLayoutEffect, useMemo } from "preact/hooks";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { Button } from "../../input/buttons.ts";
import { pad } from "../../input/pad.ts";
import { keyWorksMenus, worksMenus } from "../../input/pad-menus.ts";
import { WheelSteps } from "../../input/wheel.ts";
import type { Action } from "../../storage/format.ts";
import { actionOf, padActionOf } from "../../storage/preferences.ts";
import type { Fight } from "../fight.ts";

/** For each `MouseEvent.button`, its bit in `MouseEvent.buttons`. */
const MOUSE_BITS = [1, 4, 2];

/** Does what an action does once, at the moment of its press. */
function act({ input: player, view, playback }: Fight, action: Action): void {
  const { keys: input } = player;
  if (action === "mark" && (playback?.scene.players.length ?? 0) > 1) player.isMarking = true;
  const count = playback?.snapshot.frame.player?.weapons.length ?? 1;
  const chosen = action.startsWith("weapon") ? Number(action.at(-1)) - 1 : count;
  if (chosen < count) input.weapon = chosen;
  if (action === "nextWeapon") input.weapon = (input.weapon + 1) % count;
  if (action === "previousWeapon") input.weapon = (input.weapon + count - 1) % count;
  if (action === "overhead" && view) view.camera.overhead = !view.camera.overhead;
  if (action === "overlay" && view) view.showsOverlay = !view.showsOverlay;
}

function useKeyboard(fight: Fight): void {
  const { keys: input } = fight.input;
  useWindowEvent("keydown", (event) => {
    const action = actionOf(fight.host.store.save.settings, event.code);
    if (event.metaKey) input.letGo();
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    if (fight.phase === "results" && action === "retry" && !event.repeat && !keyWorksMenus(event.code)) fight.retry();
    if (fight.phase !== "playing") return;
    if (event.code === "Escape") fight.pause();
    if (!action) return;
    event.preventDefault();
    input.press(event.code, action);
    if (!event.repeat) act(fight, action);
  });
  useWindowEvent("keyup", ({ code }) => input.release(code));
}

function useMouse(fight: Fight): void {
  const { input } = fight;
  // Only the first button down is a pointerdown. Each one after it comes as a pointermove that names it.
  const follow = ({ clientX, clientY, button, buttons, target }: PointerEvent): void => {
    if (!pad.inUse) input.pointer = { x: clientX / innerWidth, y: clientY / innerHeight };
    input.hasMouse = true;
    for (const [other, bit] of MOUSE_BITS.entries()) if (!(buttons & bit)) input.keys.release(`Mouse${other}`);
    const action = buttons & MOUSE_BITS[button] ? fight.host.store.save.settings.mouse[button] : undefined;
    if (!action || !(target instanceof HTMLCanvasElement)) return;
    if (fight.phase === "results" && action === "retry") fight.retry();
    if (fight.phase !== "playing") return;
    input.keys.press(`Mouse${button}`, action);
    act(fight, action);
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
    if (fight.phase === "playing" && step !== 0) act(fight, step > 0 ? "nextWeapon" : "previousWeapon");
  });
}

function usePad(fight: Fight): void {
  const { keys: input } = fight.input;
  useWindowEvent("padpress", (event) => {
    if (event.defaultPrevented) return;
    const { button } = event.detail;
    const { phase } = fight;
    const action = padActionOf(fight.host.store.save.settings, button);
    if (phase === "playing") {
      event.preventDefault();
      if (button === Button.start) fight.pause();
      if (!action) return;
      input.press(`Pad${button}`, action);
      act(fight, action);
    } else if (button === Button.start) {
      if (phase === "paused" && !fight.fault) fight.play();
      if (phase === "briefing") fight.begin();
    } else if (phase === "results" && action === "retry" && !worksMenus(button)) {
      fight.retry();
    }
  });
  useWindowEvent("padrelease", ({ detail }) => input.release(`Pad${detail.button}`));
  useWindowEvent("padstep", (event) => fight.phase === "playing" && event.preventDefault());
  useWindowEvent("padlost", () => fight.interrupt("The gamepad was unplugged. Plug it in again, or use the keyboard."));
}

/** Wires the keyboard, the mouse and the gamepad to a fight, and tells it when the player cannot be playing. */
export function useControls(fight: Fight): void {
  useKeyboard(fight);
  useMouse(fight);
  usePad(fight);
  useWindowEvent("blur", () => fight.interrupt());
  useWindowEvent("pagehide", () => fight.keepResult());
  useLayoutEffect(() => {
    const interruptIfHidden = (): void => void (document.hidden && fight.interrupt());
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", interruptIfHidden, { signal });
    document.addEventListener("webglcontextlost", () => fight.interrupt(), { signal, capture: true });
    return () => listening.abort();
  }, [fight]);
}
