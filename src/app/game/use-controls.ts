import { useLayoutEffect } from "preact/hooks";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import type { Action, SaveStore } from "../storage/format.ts";
import { actionOf } from "../storage/preferences.ts";
import type { Battle } from "./battle.ts";

/** Pixels of scrolling that change the weapon, and milliseconds between changes: a touchpad sends dozens of small events. */
const WHEEL = { notch: 40, interval: 250 };
const wheel = { scrolled: 0, changedAt: 0 };

function act(battle: Battle, action: Action): void {
  if (action.startsWith("weapon")) battle.chooseWeapon(Number(action.at(-1)) - 1);
  if (action === "overhead") battle.camera.overhead = !battle.camera.overhead;
  if (action === "overlay") battle.showsOverlay = !battle.showsOverlay;
}

/** Wires the keyboard and the pointer to a battle. */
export function useControls(battle: Battle, store: SaveStore): void {
  const { input } = battle;
  const point = ({ clientX, clientY }: PointerEvent): void => {
    input.pointer = { x: clientX / innerWidth, y: clientY / innerHeight };
    input.pointerInside = true;
  };

  useWindowEvent("keydown", (event) => {
    const action = actionOf(store.save.settings, event.code);
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    if (battle.phase === "results" && action === "retry" && !event.repeat) battle.retry();
    if (battle.phase !== "playing") return;
    if (event.code === "Escape") battle.pause();
    if (!action) return;
    event.preventDefault();
    input.press(event.code, action);
    if (!event.repeat) act(battle, action);
  });
  useWindowEvent("keyup", ({ code }) => input.release(code));
  useWindowEvent("pointermove", point);
  useWindowEvent("pointerout", ({ relatedTarget }) => {
    input.pointerInside = relatedTarget !== null;
  });
  useWindowEvent("pointerdown", (event) => {
    point(event);
    if (battle.phase !== "playing" || !(event.target instanceof HTMLCanvasElement)) return;
    if (event.button === 0) input.press("pointer", "fire");
    if (event.button === 2) act(battle, "overhead");
  });
  useWindowEvent("pointerup", () => input.release("pointer"));
  useWindowEvent("contextmenu", (event) => event.preventDefault());
  useWindowEvent("wheel", ({ deltaY, timeStamp }) => {
    if (battle.phase !== "playing" || timeStamp - wheel.changedAt < WHEEL.interval) return;
    wheel.scrolled += deltaY;
    if (Math.abs(wheel.scrolled) < WHEEL.notch) return;
    battle.cycleWeapon(Math.sign(wheel.scrolled));
    Object.assign(wheel, { scrolled: 0, changedAt: timeStamp });
  });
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
