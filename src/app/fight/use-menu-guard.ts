import { useMemo } from "preact/hooks";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { actionOf, padActionOf } from "../storage/preferences.ts";
import type { Fight } from "./fight.ts";

/** Milliseconds without a press, after which the player is taken to have stopped fighting and seen the menu. */
const LULL = 700;

/**
 * The results and the choice of upgrade come up in the middle of a fight. This keeps firing and driving from working
 * them. Gives whether the menu is still deaf to the mouse.
 */
export function useMenuGuard(fight: Fight): boolean {
  const isSudden = fight.phase === "results" || fight.phase === "choosing";
  const guard = useMemo(() => ({ until: performance.now() + LULL, hasMovedFocus: false }), [isSudden]);
  const isOn = (): boolean => isSudden && performance.now() < guard.until;
  const swallow = (event: Event, prolongs: boolean): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (prolongs) guard.until = performance.now() + LULL;
  };

  // However slowly it is tapped, the fire key presses no button that the player has not moved to.
  const isFireKey = ({ code }: KeyboardEvent): boolean =>
    isSudden && !guard.hasMovedFocus && code !== "Tab" && actionOf(fight.host.store.save.settings, code) === "fire";
  const capture = true;
  useWindowEvent(
    "keydown",
    (event) => {
      const isArrow = event.key.startsWith("Arrow");
      if (isFireKey(event) && !isArrow) swallow(event, isOn());
      else if (isArrow && isOn()) swallow(event, false);
      else if ((isArrow && !event.repeat) || event.key === "Tab") guard.hasMovedFocus = true;
    },
    capture,
  );
  useWindowEvent("pointerdown", (event) => isOn() && swallow(event, true), capture);
  useWindowEvent("padstep", (event) => isOn() && swallow(event, false), capture);
  useWindowEvent(
    "padpress",
    (event) => {
      const action = padActionOf(fight.host.store.save.settings, event.detail.button);
      if (isOn() && action && action !== "retry") swallow(event, action === "fire");
    },
    capture,
  );
  return isOn();
}
