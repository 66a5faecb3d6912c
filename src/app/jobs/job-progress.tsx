import type { ComponentChildren, JSX } from "preact";
import { toCsv } from "../../io/csv.ts";
import { Meter } from "../../ui/meter.tsx";
import { download } from "../download.ts";
import type { Job } from "./job.ts";

export type Progressing = Pick<Job, "state" | "progress" | "fault" | "cancel">;
type Rows = () => Parameters<typeof toCsv>[0];

const ENDINGS = { done: "Finished", cancelled: "Stopped early", failed: "Failed" };

/**
 * Starts work, unless some is running. The second click of a double click is ignored, since the first may have been on a
 * Cancel that stood in the same place.
 */
export function StartButton(props: {
  job: Progressing | undefined;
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
      aria-disabled={job?.state === "running"}
      onClick={({ detail }) => detail < 2 && job?.state !== "running" && onStart()}
    >
      {children}
    </button>
  );
}

export function SaveCsv({ file, rows }: { file: string; rows: Rows }): JSX.Element {
  return (
    <button
      type="button"
      disabled={rows().length === 0}
      onClick={({ detail }) => detail < 2 && download(file, toCsv(rows()))}
    >
      Save CSV
    </button>
  );
}

/** A job's progress and its Cancel; afterwards how it ended, beside `children`. */
export function JobStatus({ job, children }: { job: Progressing; children: ComponentChildren }): JSX.Element {
  return (
    <>
      {job.fault && (
        <p class="fault" role="alert">
          {job.fault.message}
        </p>
      )}
      <div class="row job" data-job={job.state}>
        {job.state === "running" ? (
          <>
            <Meter fraction={job.progress} />
            <span>{Math.floor(100 * job.progress)}%</span>
            <button type="button" onClick={() => job.cancel()}>
              Cancel
            </button>
          </>
        ) : (
          <>
            <span class="quiet">{ENDINGS[job.state]}</span>
            <span class="row">{children}</span>
          </>
        )}
      </div>
    </>
  );
}
