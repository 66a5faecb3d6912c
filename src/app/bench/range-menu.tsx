import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { percent, rangeCsv } from "../../bench/range/format.ts";
import { MOVER_NAMES } from "../../bench/range/movers.ts";
import type { RangeResult } from "../../bench/range/range.ts";
import { PREDICTOR_NAMES } from "../../gunnery/predictors/registry.ts";
import { Menu } from "../../ui/menu.tsx";
import { Meter } from "../../ui/meter.tsx";
import { RangeJob } from "./range-job.ts";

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

/** The firing range in the page: the same trials as `deflection range`, with the same figures. */
export function RangeMenu(): JSX.Element {
  const [job, setJob] = useState<RangeJob | undefined>(undefined);
  useEffect(() => () => job?.stop(), [job]);
  const resultsOf = (mover: string) =>
    PREDICTOR_NAMES.map((predictor) =>
      job?.results.find((result) => result.mover === mover && result.predictor === predictor),
    );
  const done = job?.progress === 1;
  const csv = done ? rangeCsv({ version: 1, ...job, results: MOVER_NAMES.flatMap(resultsOf) as RangeResult[] }) : "";
  return (
    <Menu name="Firing range" onBack={() => location.assign("#/")}>
      <h3>Bench</h3>
      <h2>The firing range</h2>
      <p class="quiet">
        A parked gunner fires at each mover from about 150 m, in Havok. Figures are direct hits in percent, with 95%
        intervals, learning time included. A quick run is one trial of 45 shots for each pair, so learning weighs more
        in it. A full run is five of 180, takes a few minutes, and gives the manual's figures.
      </p>
      <table>
        <thead>
          <tr>
            <th />
            {PREDICTOR_NAMES.map((predictor) => (
              <th key={predictor}>{predictor}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {MOVER_NAMES.map((mover) => (
            <tr key={mover}>
              <th>{mover}</th>
              {resultsOf(mover).map((result, column) => (
                <Cell key={column} result={result} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {job?.fault ? <p role="alert">{job.fault}</p> : <Meter share={job?.progress ?? 0} />}
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => setJob(new RangeJob(1, 90))}>
          Quick run
        </button>
        <button type="button" onClick={() => setJob(new RangeJob(5, 360))}>
          Full run
        </button>
        {job && !done && (
          <button type="button" onClick={() => setJob(undefined)}>
            Cancel
          </button>
        )}
        {done && (
          <a download="range.csv" href={`data:text/csv,${encodeURIComponent(csv)}`}>
            Save CSV
          </a>
        )}
        <a href="#/">Back</a>
      </div>
    </Menu>
  );
}
