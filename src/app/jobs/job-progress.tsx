import type { JSX } from "preact";
import { toCsv } from "../../runner/csv.ts";
import { Meter } from "../../ui/meter.tsx";
import { download } from "../download.ts";
import type { Job } from "./job.ts";

type Props = { job: Job | undefined; file: string; rows(): Parameters<typeof toCsv>[0] };

/** A job's progress and its Cancel; afterwards its fault, or a button that saves its rows. */
export function JobProgress({ job, file, rows }: Props): JSX.Element | null {
  if (!job) return null;
  if (job.fault)
    return (
      <p class="fault" role="alert">
        {job.fault.message}
      </p>
    );
  return (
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
          <span class="quiet">{job.state === "done" ? "Finished" : "Cancelled"}</span>
          <button type="button" disabled={rows().length === 0} onClick={() => download(file, toCsv(rows()))}>
            Save CSV
          </button>
        </>
      )}
    </div>
  );
}
