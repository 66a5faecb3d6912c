import "./results.css";
import type { ComponentChildren, JSX } from "preact";
import { Choice } from "../../ui/choice.tsx";
import { StorageNotice } from "../storage/storage-notice.tsx";
import { JobStatus, type Progressing } from "./job-progress.tsx";
import { changedSince, type Inputs, MOST_RESULTS, type ResultLog, type StoredResult } from "./result-log.ts";

type Props<Data> = {
  log: ResultLog<Data>;
  /** The latest job of this visit. */
  job: (Progressing & { result: StoredResult<Data> }) | undefined;
  /** What a run would be given now. */
  inputs: Inputs;
  /** The buttons that save it. */
  children: ComponentChildren;
};

const when = (at: number): string => new Date(at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });

/** Says of the result on show what it was run on, how it ended and whether it is stale, and offers the earlier ones. */
export function ResultHeader<Data>({ log, job, inputs, children }: Props<Data>): JSX.Element | null {
  const { shown } = log;
  if (!shown) return null;
  const isWatched = job && (job.result === shown || job.state === "running");
  const ended: Progressing = {
    state: shown.isWhole ? "done" : "cancelled",
    progress: 1,
    fault: undefined,
    cancel() {},
  };
  const listed = log.results.includes(shown) ? log.results : [shown, ...log.results];
  const changed = changedSince(shown, inputs);
  return (
    <div class="result">
      <JobStatus job={isWatched ? job : ended}>{children}</JobStatus>
      {listed.length > 1 && (
        <div title={`The last ${MOST_RESULTS} are kept in this browser, as far as there is room`}>
          <Choice
            label="Result"
            hideLabel
            value={String(shown.at)}
            options={listed.map(({ at, ranOn }) => ({ value: String(at), name: `${when(at)} · ${ranOn}` }))}
            onChange={(at) => Object.assign(log, { shown: listed.find((each) => String(each.at) === at) })}
          />
        </div>
      )}
      <p data-ran-on>Run on {shown.ranOn}.</p>
      {changed.length > 0 && (
        <p class="stale" role="status">
          Out of date: {new Intl.ListFormat("en").format(changed)} changed after this was run.
        </p>
      )}
      {shown.faults.map((fault) => (
        <p key={fault} class="fault" role="alert">
          {fault}
        </p>
      ))}
      <StorageNotice store={log.store} />
    </div>
  );
}
