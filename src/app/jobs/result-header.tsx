import "./results.css";
import type { ComponentChildren, JSX } from "preact";
import { Choice } from "../../ui/choice.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { FaultText } from "../../ui/notice.tsx";
import { StorageNotice } from "../storage/storage-notice.tsx";
import { JobStatus } from "./job-progress.tsx";
import { changedSince, type Inputs, type ResultLog } from "./result-log.ts";

type Props<Data> = {
  log: ResultLog<Data>;
  /** What a run would be given now. */
  inputs: Inputs;
  /** The buttons that save it. */
  children: ComponentChildren;
};

const when = (at: number): string => new Date(at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });

/** Says of the result on show what it was run on, how it ended and whether it is stale, and offers the earlier ones. */
export function ResultHeader<Data>({ log, inputs, children }: Props<Data>): JSX.Element | null {
  const { shown, job, latest } = log;
  if (!shown) return <StorageNotice store={log} />;
  const isWatched = latest?.result === shown || job?.isRunning;
  const listed = log.results.includes(shown) ? log.results : [shown, ...log.results];
  const changed = changedSince(shown, inputs);
  return (
    <div class="result">
      <JobStatus job={isWatched ? job : undefined} isWhole={shown.isWhole}>
        {children}
        {log.results.includes(shown) && (
          <ConfirmButton key={shown.at} action="Delete" what="this result" onConfirm={() => log.remove(shown)} />
        )}
      </JobStatus>
      {listed.length > 1 && (
        <div title="Each is kept in this browser until you delete it">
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
        <FaultText key={fault} text={fault} />
      ))}
      <StorageNotice store={log} />
    </div>
  );
}
