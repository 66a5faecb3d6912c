import { useEffect } from "preact/hooks";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import type { Action } from "../storage/format.ts";
import { actionOf } from "../storage/preferences.ts";
import type { Store } from "../storage/store.ts";
import type { Battle } from "./battle.ts";

/** Milliseconds between changes of weapon by the wheel; a touchpad sends dozens of events for one stroke. */
const WHEEL_INTERVAL = 180;
let lastWheel = 0;

function act(battle: Battle, action: Action): void {
  if (action.startsWith("weapon")) battle.chooseWeapon(Number(action.at(-1)) - 1);
  if (action === "overhead") battle.camera.overhead = !battle.camera.overhead;
  if (action === "overlay") battle.showsOverlay = !battle.showsOverlay;
}

/** Wires the keyboard and the pointer to a battle. */
export function useControls(battle: Battle, store: Store): void {
  const { hands } = battle;
  const point = ({ clientX, clientY }: PointerEvent): void => {
    hands.pointer = { x: clientX / innerWidth, y: clientY / innerHeight };
    hands.pointerInside = true;
  };

  useWindowEvent("keydown", (event) => {
    const action = actionOf(store.save.settings, event.code);
    if (
      event.defaultPrevented ||
      event.metaKey ||
      ((event.ctrlKey || event.altKey) && !/^(Control|Alt)/.test(event.code))
    )
      return;
    if (battle.phase === "results" && action === "retry" && !event.repeat) battle.retry();
    if (battle.phase !== "playing") return;
    if (event.code === "Escape") battle.pause();
    if (!action) return;
    event.preventDefault();
    hands.press(event.code, action);
    if (!event.repeat) act(battle, action);
  });
  useWindowEvent("keyup", ({ code }) => hands.release(code));
  useWindowEvent("pointermove", point);
  useWindowEvent("pointerout", ({ relatedTarget }) => {
    hands.pointerInside = relatedTarget !== null;
  });
  useWindowEvent("pointerdown", (event) => {
    point(event);
    if (battle.phase !== "playing" || !(event.target instanceof HTMLCanvasElement)) return;
    if (event.button === 0) hands.press("pointer", "fire");
    if (event.button === 2) act(battle, "overhead");
  });
  useWindowEvent("pointerup", () => hands.release("pointer"));
  useWindowEvent("contextmenu", (event) => event.preventDefault());
  useWindowEvent("wheel", ({ deltaY, timeStamp }) => {
    if (battle.phase !== "playing" || timeStamp - lastWheel < WHEEL_INTERVAL) return;
    lastWheel = timeStamp;
    battle.cycleWeapon(Math.sign(deltaY));
  });
  useWindowEvent("blur", () => battle.pause());
  useWindowEvent("pagehide", () => battle.keepResult());
  useEffect(() => {
    const pauseIfHidden = (): void => void (document.hidden && battle.pause());
    document.addEventListener("visibilitychange", pauseIfHidden);
    return () => {
      document.removeEventListener("visibilitychange", pauseIfHidden);
      battle.leave();
    };
  }, [battle]);
}
