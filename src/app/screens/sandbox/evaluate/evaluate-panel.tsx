import "./evaluate.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { evaluationRows } from "../../../../runner/evaluate/format.ts";
import type { EvaluationResult } from "../../../../runner/evaluate/tally.ts";
import { FileButton } from "../../../../ui/file-button.tsx";
import { openFiles } from "../../../files/open-files.tsx";
import { SaveCsv } from "../../../jobs/job-progress.tsx";
import { ResultHeader } from "../../../jobs/result-header.tsx";
import type { SandboxState } from "../state.ts";
import { Misses } from "./misses.tsx";
import { ReadingPanel } from "./reading.tsx";
import { EvaluationResults } from "./results.tsx";
import { settingsOfReport } from "./settings-format.ts";
import { SetupForm } from "./setup-form.tsx";

/** How far the panel was scrolled for these files, so that Back from a miss finds the list where it was. */
const scrolled = new WeakMap<File[], number>();

export function EvaluatePanel({ state }: { state: SandboxState }): JSX.Element {
  const { evaluator } = state;
  const { files, recordings, answer, log } = evaluator;
  const report = log.shown?.data.report;
  // Only the latest evaluation has its shots, and so its misses.
  const cells = answer?.report === report ? answer?.cells : undefined;
  const chosen = cells && (evaluator.chosen ?? report?.recommendation ?? undefined);
  const cell = cells?.find(({ result }) => result.predictor === chosen?.predictor && result.speed === chosen.speed);
  const hasResults = report !== undefined && report.results.length > 0;
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const sheet = panel.current?.parentElement as HTMLElement;
    sheet.scrollTop = scrolled.get(files) ?? 0;
    sheet.onscroll = () => sheet.isConnected && scrolled.set(files, sheet.scrollTop);
  }, [files]);
  function choose(result: EvaluationResult): void {
    Object.assign(evaluator, { chosen: result, missPage: 0 });
    requestAnimationFrame(() => panel.current?.lastElementChild?.scrollIntoView({ block: "nearest" }));
  }
  /** With no recording open, the files that are picked are evaluated as soon as they are read. */
  const repeat = (picked?: File[]): void => {
    if (report) evaluator.set(settingsOfReport(report));
    if (picked) evaluator.open(picked);
    else evaluator.start();
  };
  return (
    <div ref={panel} class="evaluate">
      <div class="row files">
        <h2>
          {files.length > 1
            ? `${files[0].name} and ${files.length - 1} more`
            : (files[0]?.name ?? "Test the gunner on your own motion")}
        </h2>
        <FileButton class={files.length === 0 ? "primary" : ""} onFiles={(picked) => openFiles(picked, "recording")}>
          Open recordings…
        </FileButton>
      </div>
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
      <ResultHeader log={log} inputs={evaluator.inputs}>
        <SaveCsv file="evaluation.csv" rows={report ? evaluationRows(report) : []} />
      </ResultHeader>
      {hasResults && <EvaluationResults report={report} chosen={chosen} onChoose={choose} />}
      {answer && cell && <Misses state={state} answer={answer} cell={cell} />}
      {hasResults && !cells && (
        <div class="row">
          <p class="quiet">To inspect its misses, run it again on the same recording.</p>
          {recordings.length > 0 ? (
            <button type="button" onClick={() => repeat()}>
              Run it again
            </button>
          ) : (
            <FileButton onFiles={repeat}>Open and run it…</FileButton>
          )}
        </div>
      )}
    </div>
  );
}
