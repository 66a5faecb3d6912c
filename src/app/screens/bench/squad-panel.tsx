import type { JSX } from "preact";
import { milliseconds, percentOrDash } from "../../../bench/scale/format.ts";
import type { Showing } from "../../../bench/squad/contest.ts";
import { Table } from "../../../ui/table.tsx";
import { JobStatus, StartButton } from "../../jobs/job-progress.tsx";
import type { BenchState } from "./state.ts";

function cellsOf({ guns, mortars, frameMs }: Showing): JSX.Element[] {
  const rates = [guns, mortars].map(({ hits, shots }) => percentOrDash(hits / shots));
  return [...rates, milliseconds(frameMs)].map((text, column) => <td key={column}>{text}</td>);
}

export function SquadPanel({ state }: { state: BenchState }): JSX.Element {
  const { job, rows } = state.contest;
  return (
    <section class="panel" aria-label="Squad">
      <StartButton job={state.measuring} onStart={() => state.contest.start()}>
        Time the library's squad
      </StartButton>
      <p class="quiet">200 towers and 2,500 creeps, beside a hand-written turret that knows their paths.</p>
      {job && job.state !== "done" && <JobStatus job={job} isWhole={false} />}
      {rows.length > 0 && (
        <Table columns={["guns hit", "mortars", "ms/frame"]} rows={rows.map((row) => [row.name, cellsOf(row)])} />
      )}
    </section>
  );
}
