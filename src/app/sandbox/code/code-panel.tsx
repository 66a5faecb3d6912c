import "./code.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import examplePredictor from "../../../../assets/example-predictor.js?raw";
import { changed } from "../../../scenario/change.ts";
import { CUSTOM } from "../../../tracking/predictors/registry.ts";
import { download } from "../../download.ts";
import { startRange } from "../compare/compare-panel.tsx";
import { startComparison } from "../compare/gunners-trial.tsx";
import { OWN_FILE, type SandboxState } from "../state.ts";
import type { Editor } from "./editor.ts";

function runHere(state: SandboxState): void {
  const { viewer, scenario } = state;
  const gunner = scenario.tanks[viewer.gunner]?.gunner;
  if (viewer.playback) viewer.playback.paused = false;
  if (gunner && gunner.predictor !== CUSTOM)
    state.edit(changed(scenario, [["tanks", viewer.gunner, "gunner", "predictor"], CUSTOM]));
  else state.run("edit");
}

function compare(state: SandboxState, kind: "gunners" | "range"): void {
  state.tab = "compare";
  Object.assign(state.trials, { kind, field: "predictors" }).excused.delete(CUSTOM);
  if (kind === "range") startRange(state, "quick");
  else startComparison(state);
}

export function CodePanel({ state }: { state: SandboxState }): JSX.Element {
  const { work, viewer } = state;
  const frame = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | "failed" | undefined>(undefined);
  useLayoutEffect(() => {
    let made: Editor | undefined;
    const parent = frame.current as HTMLDivElement;
    import("./editor.ts").then(
      ({ createEditor }) => {
        if (!parent.isConnected) return;
        made = createEditor(
          parent,
          work.code,
          (text) => work.write(text),
          () => runHere(state),
        );
        setEditor(made);
      },
      () => setEditor("failed"),
    );
    return () => made?.destroy();
  }, [state]);

  const message = viewer.isStarting ? undefined : viewer.playback?.fault?.message;
  const fault = message?.startsWith(OWN_FILE) ? message : undefined;
  const ready = typeof editor === "object" ? editor : undefined;
  useLayoutEffect(() => ready?.markLine(Number.parseInt(fault?.slice(OWN_FILE.length + 1) ?? "", 10)), [ready, fault]);
  const hasGunner = viewer.gunner >= 0;
  return (
    <>
      <div class="row buttons">
        <button
          type="button"
          class="primary"
          title="Give it to this gunner (Ctrl+Enter)"
          disabled={!hasGunner}
          onClick={() => runHere(state)}
        >
          Run here
        </button>
        <button type="button" disabled={!hasGunner} onClick={() => compare(state, "gunners")}>
          Against the built-ins
        </button>
        <button type="button" onClick={() => compare(state, "range")}>
          On the range
        </button>
        <button
          type="button"
          title={`For: deflection run corner --predictor ./${OWN_FILE}`}
          onClick={() => download(OWN_FILE, work.code)}
        >
          Save
        </button>
        <button
          type="button"
          title="Ctrl+Z in the editor brings yours back"
          onClick={() => ready?.replace(examplePredictor)}
        >
          Example
        </button>
      </div>
      {(fault || editor === "failed") && (
        <p class="fault" role="alert">
          {fault ?? "The editor could not be loaded. Check your connection and reload."}
        </p>
      )}
      <div ref={frame} class="code" />
    </>
  );
}
