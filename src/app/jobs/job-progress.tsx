import type { ComponentChildren, JSX } from "preact";
import { toCsv } from "../../io/csv.ts";
import { Meter } from "../../ui/meter.tsx";
import { FaultText } from "../../ui/notice.tsx";
import { download } from "../download.ts";
import type { Job } from "./job.ts";

const ENDINGS: Record<string, string> = { done: "Finished", cancelled: "Stopped early", failed: "Failed" };

/**
 * Starts work, unless some is running. The second click of a double click is ignored, since the first may have been on a
 * Cancel that stood in the same place.
 */
export function StartButton(props: {
  job: Job | undefined;
  isPrimary?: boolean;
  disabled?: boolean;
  onStart(): void;
  children: ComponentChildren;
}): JSX.Element {
  const { job, isPrimary, disabled, onStart, children } = props;
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      data-first={isPrimary || undefined}
      disabled={disabled}
      // It keeps the focus while it waits, so that a key meant for it falls on nothing else.
      aria-disabled={job?.isRunning ?? false}
      onClick={({ detail }) => detail < 2 && !job?.isRunning && onStart()}
    >
      {children}
    </button>
  );
}

/** Saves a file, and is named for its type. Without `text` there is nothing to save. */
export function SaveButton({ file, text }: { file: string; text: (() => string) | undefined }): JSX.Element {
  return (
    <button type="button" disabled={!text} onClick={({ detail }) => detail < 2 && text && download(file, text())}>
      Save {file.split(".")[1].toUpperCase()}
    </button>
  );
}

export function SaveCsv({ file, rows }: { file: string; rows: Parameters<typeof toCsv>[0] }): JSX.Element {
  return <SaveButton file={file} text={rows.length > 0 ? () => toCsv(rows) : undefined} />;
}

/** `job` is left out for a result of an earlier one. */
type StatusProps = { job: Job | undefined; isWhole: boolean; children?: ComponentChildren };

/** A job's progress and its Cancel; afterwards how it ended, beside `children`. */
export function JobStatus({ job, isWhole, children }: StatusProps): JSX.Element {
  const state = job?.state ?? (isWhole ? "done" : "cancelled");
  return (
    <>
      <FaultText text={job?.fault?.message} />
      <div class="row job" data-job={state}>
        {job?.isRunning ? (
          <>
            <Meter fraction={job.progress} />
            <span>{Math.floor(100 * job.progress)}%</span>
            <button type="button" onClick={() => job.cancel()}>
              Cancel
            </button>
          </>
        ) : (
          <>
            <span class="quiet">{ENDINGS[state]}</span>
            <span class="row">{children}</span>
          </>
        )}
      </div>
    </>
  );
}
