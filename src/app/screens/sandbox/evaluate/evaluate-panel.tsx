import "./evaluate.css";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { evaluationRows } from "../../../../runner/evaluate/format.ts";
import { SaveCsv } from "../../../jobs/job-progress.tsx";
import { ResultHeader } from "../../../jobs/result-header.tsx";
import type { SandboxState } from "../state.ts";
import { Misses } from "./misses.tsx";
import { ReadingPanel } from "./reading.tsx";
import { EvaluationResults } from "./results.tsx";
import { SetupForm } from "./setup-form.tsx";

export function EvaluatePanel({ state }: { state: SandboxState }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const { evaluator } = state;
  const { files, recordings, job, log } = evaluator;
  const report = log.shown?.data.report;
  // Only the latest evaluation has its shots, and so its misses.
  const cells = job && job.result === log.shown ? job.evaluation?.cells : undefined;
  const chosen = cells && (evaluator.chosen ?? report?.recommendation ?? undefined);
  const cell = cells?.find(({ result }) => result.predictor === chosen?.predictor && result.speed === chosen.speed);
  const results = useMemo(
    () =>
      report?.results.length ? (
        <EvaluationResults
          report={report}
          chosen={chosen}
          onChoose={(result) => Object.assign(evaluator, { chosen: result, missPage: 0 })}
        />
      ) : null,
    [report, chosen],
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
        <ReadingPanel state={state} />
      )}
      {recordings.length > 0 && <SetupForm state={state} />}
      <ResultHeader log={log} job={job} inputs={evaluator.inputs(state.ownPredictor)}>
        <SaveCsv file="evaluation.csv" rows={() => (report ? evaluationRows(report) : [])} />
      </ResultHeader>
      {results}
      {job && cell && <Misses state={state} job={job} cell={cell} />}
      {results && !cells && <p class="quiet">To inspect its misses, run it again on the same recording.</p>}
    </div>
  );
}
