import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Menu } from "../../../ui/menu.tsx";
import { StartButton } from "../../jobs/job-progress.tsx";
import { RANGES } from "../../jobs/result-formats.ts";
import { ResultLog } from "../../jobs/result-log.ts";
import { RANGE_LENGTHS, RangeJob } from "../../range/range-job.ts";
import { RangeTable } from "../../range/range-table.tsx";

/** The firing range in the page: the same trials as `deflection range`, with the same figures. */
export function RangeMenu(): JSX.Element {
  const log = useMemo(() => new ResultLog(RANGES), []);
  const [job, setJob] = useState<RangeJob | undefined>(undefined);
  useEffect(() => () => job?.cancel(), [job]);
  return (
    <Menu name="Firing range" onBack={() => location.assign("#/bench")}>
      <h3>Bench</h3>
      <h2>The firing range</h2>
      <p class="quiet">
        A parked gunner fires at each mover from about 150 m, in Havok. Figures are direct hits in percent, learning
        time included. A quick run is one trial of 45 shots for each pair, which is too few for an interval. A full run
        is five of 180, takes a few minutes, and gives the manual's figures with 95% intervals.
      </p>
      <RangeTable log={log} job={job} own={{}} onStart={setJob} />
      <div class="actions">
        <StartButton job={job} isPrimary onStart={() => setJob(new RangeJob(log, RANGE_LENGTHS.quick))}>
          Quick run
        </StartButton>
        <StartButton job={job} onStart={() => setJob(new RangeJob(log, RANGE_LENGTHS.full))}>
          Full run
        </StartButton>
        <a href="#/bench">Back</a>
      </div>
    </Menu>
  );
}
