import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Menu } from "../../ui/menu.tsx";
import { RANGE_LENGTHS, RangeJob } from "./range-job.ts";
import { RangeTable } from "./range-table.tsx";

/** The firing range in the page: the same trials as `deflection range`, with the same figures. */
export function RangeMenu(): JSX.Element {
  const [job, setJob] = useState<RangeJob | undefined>(undefined);
  useEffect(() => () => job?.cancel(), [job]);
  return (
    <Menu name="Firing range" onBack={() => location.assign("#/bench")}>
      <h3>Bench</h3>
      <h2>The firing range</h2>
      <p class="quiet">
        A parked gunner fires at each mover from about 150 m, in Havok. Figures are direct hits in percent, with 95%
        intervals, learning time included. A quick run is one trial of 45 shots for each pair, so learning weighs more
        in it. A full run is five of 180, takes a few minutes, and gives the manual's figures.
      </p>
      <RangeTable job={job} />
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => setJob(new RangeJob(RANGE_LENGTHS.quick))}>
          Quick run
        </button>
        <button type="button" onClick={() => setJob(new RangeJob(RANGE_LENGTHS.full))}>
          Full run
        </button>
        <a href="#/bench">Back</a>
      </div>
    </Menu>
  );
}
