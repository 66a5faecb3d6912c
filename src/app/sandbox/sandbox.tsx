import "./sandbox.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Legend } from "../../ui/legend.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { LAYERS } from "../../view/overlay/layers.ts";
import type { Host } from "../host.ts";
import { usePictures } from "../use-pictures.ts";
import { GunnerPanel } from "./gunner-panel.tsx";
import { ScenePanel } from "./scene-panel.tsx";
import { SandboxState } from "./state.ts";
import { Transport } from "./transport.tsx";

function actionFor(state: SandboxState, { code, key }: KeyboardEvent): (() => void) | undefined {
  const layer = LAYERS[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
  if (layer) return () => state.toggleLayer(layer.id);
  const actions: Record<string, () => void> = {
    " ": () => state.togglePause(),
    ".": () => state.playback?.step(),
    escape: () => location.assign("#/"),
    r: () => state.restart(),
    "-": () => state.shiftSpeed(-1),
    "+": () => state.shiftSpeed(1),
    "=": () => state.shiftSpeed(1),
  };
  return actions[key.toLowerCase()];
}

export function Sandbox({ host }: { host: Host }): JSX.Element {
  const state = useMemo(() => new SandboxState(host), [host]);
  const refresh = usePictures(host, state);

  useWindowEvent("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    // Space belongs to a control that was reached by keyboard.
    if (ctrlKey || metaKey || altKey || (key === " " && (target as Element).matches("button, input, select, summary")))
      return;
    const action = actionFor(state, event);
    if (!action) return;
    event.preventDefault();
    action();
    refresh();
  });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) state.openFile(file);
  });
  useWindowEvent("click", ({ detail, target }) => {
    if (detail > 0 && !(target instanceof HTMLSelectElement))
      setTimeout(() => (document.activeElement as HTMLElement | null)?.blur());
    refresh();
  });

  return (
    <div class="sandbox">
      <div class="column">
        <ScenePanel state={state} />
        <Legend layers={LAYERS} shown={state.shownLayers} onToggle={(id) => state.toggleLayer(id)} />
      </div>
      <Transport state={state} />
      <div class="column">
        <GunnerPanel state={state} />
      </div>
      {state.refusal && (
        <div class="panel warning" role="alert">
          <h2>That file was not opened</h2>
          <pre>{state.refusal}</pre>
          <button
            type="button"
            onClick={() => {
              state.refusal = undefined;
            }}
          >
            Close
          </button>
        </div>
      )}
    </div>
  );
}
