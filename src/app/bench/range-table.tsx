import "./range.css";
import type { JSX } from "preact";
import { percent, rangeRows } from "../../runner/range/format.ts";
import { MOVER_NAMES } from "../../runner/range/movers.ts";
import type { RangeResult } from "../../runner/range/range.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { JobProgress } from "../jobs/job-progress.tsx";
import type { RangeJob } from "./range-job.ts";

function Cell({ result }: { result: RangeResult | undefined }): JSX.Element {
  if (!result) return <td>·</td>;
  const { rate, rateLow, rateHigh, hits, shots } = result;
  return (
    <td style={{ "--rate": rate }} title={`${hits} of ${shots}`}>
      <b>{percent(rate)}</b>{" "}
      <small>
        ({percent(rateLow)}–{percent(rateHigh)})
      </small>
    </td>
  );
}

export function RangeTable({ job }: { job: RangeJob | undefined }): JSX.Element {
  const { predictors = PREDICTOR_NAMES, results = [] } = job ?? {};
  return (
    <>
      <table class="range">
        <thead>
          <tr>
            <th />
            {predictors.map((predictor) => (
              <th key={predictor}>{predictor}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {MOVER_NAMES.map((mover) => (
            <tr key={mover}>
              <th>{mover}</th>
              {predictors.map((predictor) => (
                <Cell
                  key={predictor}
                  result={results.find((each) => each.mover === mover && each.predictor === predictor)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <JobProgress job={job} file="range.csv" rows={() => rangeRows(results)} />
    </>
  );
}
