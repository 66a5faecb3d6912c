import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Menu } from "../../../ui/menu.tsx";
import { RANGES } from "../../jobs/result-formats.ts";
import { ResultLog } from "../../jobs/result-log.ts";
import { type RangeStart, startRangeJob } from "../../range/range-job.ts";
import { RangeButtons, RangeTable } from "../../range/range-table.tsx";

/** The firing range in the page: the same trials as `deflection range`, with the same figures. */
export function RangeMenu(): JSX.Element {
  const log = useMemo(() => new ResultLog(RANGES), []);
  useEffect(() => () => log.job?.cancel(), [log]);
  const range = { log, own: {}, onStart: (start: RangeStart) => startRangeJob(log, start, {}) };
  return (
    <Menu name="Firing range" onBack={() => location.assign("#/bench")}>
      <h3>Bench</h3>
      <h2>The firing range</h2>
      <p class="quiet">
        A parked gunner fires at each mover from about 150 m, in Havok. Figures are direct hits in percent, learning
        time included. A quick run is one trial of 45 shots for each pair, which is too few for an interval. A full run
        is five of 180, takes a few minutes, and gives the manual's figures with 95% intervals.
      </p>
      <RangeTable {...range} />
      <div class="actions">
        <RangeButtons {...range} />
        <a href="#/bench">Back</a>
      </div>
    </Menu>
  );
}
