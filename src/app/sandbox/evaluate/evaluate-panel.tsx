import "./evaluate.css";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { evaluationRows } from "../../../runner/evaluate/format.ts";
import { JobProgress } from "../../jobs/job-progress.tsx";
import type { SandboxState } from "../state.ts";
import { Misses } from "./misses.tsx";
import { Reading } from "./reading.tsx";
import { Results } from "./results.tsx";
import { SetupForm } from "./setup-form.tsx";

export function EvaluatePanel({ state }: { state: SandboxState }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const { evaluator } = state;
  const { files, recordings, job } = evaluator;
  const evaluation = job?.evaluation;
  const chosen = evaluator.chosen ?? evaluation?.recommended;
  const results = useMemo(
    () =>
      evaluation?.cells.length ? (
        <Results
          evaluation={evaluation}
          chosen={chosen}
          onChoose={(cell) => Object.assign(evaluator, { chosen: cell, missPage: 0 })}
        />
      ) : null,
    [evaluation, chosen],
  );
  return (
    <div class="evaluate">
      <div class="row files">
        <h2>
          {files.length > 1
            ? `${files[0].name} and ${files.length - 1} more`
            : (files[0]?.name ?? "Test the gunner on your own motion")}
        </h2>
        <button type="button" class={files.length === 0 ? "primary" : ""} onClick={() => picker.current?.click()}>
          Open recordings…
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        aria-label="Recordings"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const picked = [...(currentTarget.files ?? [])];
          // Cleared, so that the same file can be chosen again once it is fixed.
          currentTarget.value = "";
          if (picked.length > 0) evaluator.open(picked, state.ownPredictor);
        }}
      />
      {files.length === 0 ? (
        <>
          <p class="quiet">
            Drop a table of times and positions on the page: a game's log, a GPS track, motion capture. Every predictor
            shoots at it with several shell speeds, and you see which hits most. The file stays on this computer. The
            plainest looks like this, in seconds and metres with y up:
          </p>
          <pre>{"t,x,y,z\n0.0,12.00,0,40.00\n0.1,12.35,0,40.81\n0.2,12.74,0,41.60"}</pre>
        </>
      ) : (
        <Reading state={state} />
      )}
      {recordings.length > 0 && <SetupForm state={state} />}
      <JobProgress job={job} file="evaluation.csv" rows={() => (evaluation ? evaluationRows(evaluation.report) : [])} />
      {results}
      {job && chosen && <Misses state={state} job={job} cell={chosen} />}
    </div>
  );
}
