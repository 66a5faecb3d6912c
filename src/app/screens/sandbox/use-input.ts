import { useLayoutEffect, useRef } from "preact/hooks";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { layerOfKey } from "../../../view/overlay/layers.ts";
import { filesForSandbox } from "../../files/open-files.tsx";
import { actionOf } from "../../storage/preferences.ts";
import { workStorage } from "../../storage/work-storage.ts";
import { shiftSpeed } from "../../viewer/viewer.ts";
import { openAddress, saveCode, saveFile, takeFiles } from "./sharing.ts";
import { shortcutOf } from "./shortcuts.ts";
import type { SandboxState } from "./state.ts";

const TYPING = "input:not([type=checkbox], [type=range]), textarea, select, [contenteditable]";
const CONTROLS = ["forward", "back", "left", "right"];

function actionFor(state: SandboxState, event: KeyboardEvent, isInCode: boolean): (() => void) | undefined {
  const { code, ctrlKey, metaKey, shiftKey } = event;
  const key = shortcutOf(event);
  const { viewer, editor } = state;
  const history = isInCode ? state.codeEditors[state.codeKind] : state;
  const withControl: Record<string, () => void> = {
    z: () => history?.travel(shiftKey ? "redo" : "undo"),
    y: () => history?.travel("redo"),
  };
  if (ctrlKey || metaKey) return withControl[key];
  // After Tab has left a box or the editor, these were meant for the text.
  if (["delete", "backspace"].includes(key) && (isInCode || (event.target as Element).closest(".sheet")))
    return undefined;
  const control = state.driven !== undefined && actionOf(state.host.store.save.settings, code);
  if (control && CONTROLS.includes(control)) return () => state.input.press(code, control);
  const faster = (notches: number) => (): void => viewer.playback && shiftSpeed(viewer.playback, notches);
  const plain: Record<string, () => void> = {
    " ": () => viewer.togglePause(),
    ".": () => viewer.playback?.step(),
    ",": () => viewer.playback?.step(-1),
    r: () => state.run("edit", 0),
    "-": faster(-1),
    "+": faster(1),
    "=": faster(1),
    delete: () => editor.removeSelected(),
    backspace: () => editor.removeSelected(),
    escape() {
      if (state.refusal || state.picked) state.refusal = state.picked = undefined;
      else editor.cancel();
    },
  };
  // AZERTY has its minus on the key for 6, so what a key types comes before where it is.
  const layer = layerOfKey(code);
  return plain[key] ?? (layer && (() => viewer.toggleLayer(layer.id)));
}

/** Wires the keyboard, the pointer, opened files and the address to the sandbox. */
export function useInput(state: SandboxState): void {
  const { editor, input, host } = state;
  // With Code open, undo and delete belong to the code, unless the scene was the last to be touched.
  const isOnPanel = useRef(true);
  useLayoutEffect(() => {
    isOnPanel.current = true;
  }, [state.tab, state.work.drafts[state.codeKind].text]);
  useWindowEvent("keydown", (event) => {
    const target = event.target as Element;
    if ((event.ctrlKey || event.metaKey) && !event.altKey && shortcutOf(event) === "s") {
      event.preventDefault();
      // What is being typed in a box is committed first, so that it is in the file.
      if (target instanceof HTMLInputElement) target.blur();
      return target.closest(".code") ? saveCode(state) : saveFile(state);
    }
    // Space belongs to a control that was reached by keyboard.
    const isTaken =
      target.closest(`${TYPING}, dialog`) || (event.key === " " && target.matches("button, input, summary"));
    const action =
      isTaken || event.altKey ? undefined : actionFor(state, event, state.tab === "code" && isOnPanel.current);
    if (!action) return;
    event.preventDefault();
    action();
  });
  useWindowEvent("keyup", ({ code }) => input.release(code));
  useWindowEvent("blur", () => input.letGo());

  // Captured, so that the camera never hears of a press that takes hold of something.
  const capture = true;
  useWindowEvent(
    "pointerdown",
    (event) => {
      isOnPanel.current = Boolean((event.target as Element).closest(".side"));
      if (event.target !== host.stage.canvas || event.button !== 0 || !editor.down(event)) return;
      event.stopPropagation();
      host.stage.canvas.setPointerCapture(event.pointerId);
    },
    capture,
  );
  useWindowEvent("pointermove", (event) => editor.move(event, event.target === host.stage.canvas));
  useWindowEvent("pointerup", (event) => editor.up(event));
  useWindowEvent("pointercancel", () => editor.cancel());
  // A control worked by the mouse gives the keys back to the scene.
  useWindowEvent("click", ({ detail }) => {
    const focused = document.activeElement as HTMLElement | null;
    if (detail > 0 && !focused?.closest(`${TYPING}, dialog, [data-keeps-focus]`)) focused?.blur();
  });
  useWindowEvent("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.matches(":hover")) target.blur();
  });

  const given = filesForSandbox.value;
  useLayoutEffect(() => {
    if (!given) return;
    filesForSandbox.value = undefined;
    takeFiles(state, given);
  }, [given]);
  useLayoutEffect(() => state.work.catchUp(), [workStorage.heard]);
  useWindowEvent("pagehide", () => state.experiments.drives.keep());
  useWindowEvent("hashchange", () => openAddress(state));
  useLayoutEffect(() => void openAddress(state), [state]);
}
