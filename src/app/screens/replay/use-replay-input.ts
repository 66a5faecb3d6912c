import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { Button } from "../../input/buttons.ts";
import { currentDetour } from "../../replays/detour.ts";
import { LIST_ROUTE } from "../../replays/open.ts";
import { shiftSpeed } from "../../viewer/viewer.ts";
import type { ReplayViewer } from "./replay-viewer.ts";

/** Ticks that one press skips. */
const SKIP = 5 * TICKS_PER_SECOND;
const TURNS: Record<string, number> = { KeyQ: -1, KeyE: 1 };

/** Wires the keyboard and the pad to a replay. */
export function useReplayInput(viewer: ReplayViewer): void {
  const skip = (way: number) => (): void => viewer.seek(viewer.playback.time + way * SKIP);
  const step = (ticks: number) => (): void => {
    viewer.playback.paused = true;
    viewer.seek(Math.floor(viewer.playback.time) + ticks);
  };
  const togglePause = (): void => viewer.togglePause();
  const keys: Record<string, () => void> = {
    " ": togglePause,
    ArrowLeft: skip(-1),
    ArrowRight: skip(1),
    ",": step(-1),
    ".": step(1),
    "-": () => shiftSpeed(viewer.playback, -1),
    "+": () => shiftSpeed(viewer.playback, 1),
    "=": () => shiftSpeed(viewer.playback, 1),
    r: () => viewer.restart(),
    c: () => viewer.watchNext(1),
    C: () => viewer.watchNext(-1),
    Escape: () => (viewer.picked ? viewer.resetView() : location.assign(currentDetour()?.results ?? LIST_ROUTE)),
  };
  const buttons: Record<number, () => void> = {
    [Button.start]: togglePause,
    [Button.west]: togglePause,
    [Button.leftTrigger]: skip(-1),
    [Button.rightTrigger]: skip(1),
    [Button.leftBumper]: () => viewer.watchNext(-1),
    [Button.rightBumper]: () => viewer.watchNext(1),
  };
  const act = (event: Event, action: (() => void) | undefined): void => {
    if (!action) return;
    event.preventDefault();
    action();
  };

  useWindowEvent("keydown", (event) => {
    const { key, code, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (code in TURNS) viewer.camera.turn = TURNS[code];
    // A list keeps its keys, and Space belongs to a control that was reached by keyboard.
    const isTaken = key !== "Escape" && (target as Element).matches(key === " " ? "button, select, summary" : "select");
    if (!isTaken) act(event, keys[key]);
  });
  useWindowEvent("keyup", ({ code }) => {
    if (TURNS[code] === viewer.camera.turn) viewer.camera.turn = 0;
  });
  useWindowEvent("blur", () => {
    viewer.camera.turn = 0;
  });
  useWindowEvent("padpress", (event) => act(event, buttons[event.detail.button]));
  // A control worked by the mouse gives the keys back to the replay.
  useWindowEvent("click", ({ detail, target }) => {
    if (detail > 0) (target as Element).closest("button")?.blur();
  });
  useWindowEvent(
    "change",
    ({ target }) => target instanceof HTMLSelectElement && target.matches(":hover") && target.blur(),
  );
}
