import "./code.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { handedOver, tanksAsking } from "../../../../runner/custom/assign.ts";
import { MODULE_KINDS } from "../../../../runner/custom/fault.ts";
import type { Change } from "../../../../scenario/change.ts";
import { CUSTOM } from "../../../../tracking/predictors/registry.ts";
import { Choice } from "../../../../ui/choice.tsx";
import { FaultText } from "../../../../ui/notice.tsx";
import { Segments } from "../../../../ui/segments.tsx";
import { RANGE_LENGTHS } from "../../../range/range-job.ts";
import { type Draft, EXAMPLES } from "../../../work/draft.ts";
import { startComparison } from "../compare/comparison-form.tsx";
import { saveCode } from "../sharing.ts";
import type { SandboxState } from "../state.ts";
import type { Editor } from "./editor.ts";

/** What gives the open module a tank: the followed gunner, or for a driver the selected tank or else the target. */
function givingTank(state: SandboxState): Change | undefined {
  const { viewer, scenario, editor, codeKind } = state;
  const asking = tanksAsking(scenario, codeKind);
  if (codeKind === "predictor")
    return asking.includes(viewer.gunner) ? undefined : [["tanks", viewer.gunner, "gunner", "predictor"], CUSTOM];
  const selected = editor.selectedTank === viewer.gunner ? undefined : editor.selectedTank;
  const tank = selected ?? asking[0] ?? state.target;
  return asking.includes(tank) ? undefined : handedOver(scenario, [tank]);
}

function hasTank(state: SandboxState): boolean {
  return state.codeKind === "predictor" ? state.viewer.gunner >= 0 : (state.editor.selectedTank ?? state.target) >= 0;
}

function runHere(state: SandboxState): void {
  if (!hasTank(state)) return;
  state.work.drafts[state.codeKind].allow();
  if (state.viewer.playback) state.viewer.playback.paused = false;
  const change = givingTank(state);
  if (change) state.attempt(change);
  else state.run("edit");
}

function againstBuiltIns(state: SandboxState): void {
  const { experiments, codeKind } = state;
  state.work.drafts[codeKind].allow();
  const change = codeKind === "driver" && givingTank(state);
  if (change && !state.attempt(change)) return;
  if (codeKind === "driver") experiments.drives.choose(undefined);
  const excused = experiments.settings.excused.filter((name) => codeKind === "driver" || name !== CUSTOM);
  experiments.set({ kind: "gunners", field: "predictors", excused });
  state.tab = "compare";
  startComparison(state);
}

function onTheRange(state: SandboxState): void {
  const { experiments, work, codeKind } = state;
  work.drafts[codeKind].allow();
  experiments.set({ kind: "range" });
  state.tab = "compare";
  experiments.startRange(RANGE_LENGTHS.quick, { [codeKind]: work.modules[codeKind] });
}

function EarlierVersions({ draft }: { draft: Draft }): JSX.Element | null {
  const options = draft.earlier.map((text, index) => {
    const lines = text.trim().split("\n");
    return {
      value: String(index),
      name: `${lines.length} ${lines.length === 1 ? "line" : "lines"}: ${lines[0].slice(0, 50)}`,
    };
  });
  if (options.length === 0) return null;
  return (
    <Choice
      key={draft.text}
      label="Earlier versions"
      hideLabel
      value=""
      options={[{ value: "", name: `Earlier versions (${options.length})` }, ...options]}
      onChange={(index) => index && draft.replace(draft.earlier[Number(index)])}
    />
  );
}

/** The editor for one module, with the fault that stopped its run. */
function DraftEditor({ state, draft }: { state: SandboxState; draft: Draft }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | "failed" | undefined>(undefined);
  useLayoutEffect(() => {
    const parent = frame.current as HTMLDivElement;
    import("./editor.ts").then(
      ({ Editor }) => {
        if (!parent.isConnected) return;
        // It outlasts the panel, and so does its undo history.
        const kept = state.codeEditors[draft.kind] ?? new Editor(draft);
        state.codeEditors[draft.kind] = kept;
        kept.onRun = () => runHere(state);
        kept.catchUp();
        parent.append(kept.element);
        setEditor(kept);
      },
      () => setEditor("failed"),
    );
  }, [state]);

  const { message, blamed } = state.fault ?? {};
  const fault = blamed?.includes(draft.kind) ? message : undefined;
  const ready = typeof editor === "object" ? editor : undefined;
  useLayoutEffect(() => ready?.catchUp(), [ready, draft.text]);
  useLayoutEffect(
    () => ready?.markLine(Number.parseInt(fault?.slice(draft.name.length + 1) ?? "", 10)),
    [ready, fault],
  );
  return (
    <>
      <FaultText
        text={fault ?? (editor === "failed" && "The editor could not be loaded. Check your connection and reload.")}
      />
      <div ref={frame} class="code" />
      <small id="code-keys" class="quiet">
        {draft.isHeld && "This code will not run until you run it from here. "}Tab indents. Esc and then Tab leaves the
        editor.
      </small>
    </>
  );
}

export function CodePanel({ state }: { state: SandboxState }): JSX.Element {
  const { work, viewer, codeKind } = state;
  const draft = work.drafts[codeKind];
  const receiver = codeKind === "driver" ? "the selected tank, or else the target" : "this gunner";
  return (
    <>
      <div class="row">
        <Segments
          label="Module"
          values={MODULE_KINDS}
          value={codeKind}
          onChange={(codeKind) => Object.assign(state, { codeKind })}
        />
        <EarlierVersions draft={draft} />
      </div>
      <div class="row buttons">
        <button
          type="button"
          class="primary"
          title={`Give it to ${receiver} (Ctrl+Enter)`}
          disabled={!hasTank(state)}
          onClick={() => runHere(state)}
        >
          Run here
        </button>
        <button type="button" disabled={viewer.gunner < 0 || !hasTank(state)} onClick={() => againstBuiltIns(state)}>
          Against the built-ins
        </button>
        <button type="button" onClick={() => onTheRange(state)}>
          On the range
        </button>
        <button type="button" title={`A file for the command's --${codeKind} option`} onClick={() => saveCode(state)}>
          Save
        </button>
        <button
          type="button"
          title="Yours is kept under Earlier versions"
          onClick={() => draft.replace(EXAMPLES[codeKind])}
        >
          Example
        </button>
      </div>
      <DraftEditor key={codeKind} state={state} draft={draft} />
    </>
  );
}
