import type { JSX } from "preact";
import { count, milliseconds, percentOrDash, scaleCsv } from "../../../bench/scale/format.ts";
import type { ScaleReport } from "../../../bench/scale/report.ts";
import { Plot } from "../../../ui/plot.tsx";
import { download } from "../../download.ts";
import { StartButton } from "../../jobs/job-progress.tsx";
import { ResultHeader } from "../../jobs/result-header.tsx";
import { sixtyHertz } from "./live-panel.tsx";
import type { BenchState } from "./state.ts";
import { battleInputs } from "./sweep.ts";

function Results({ report }: { report: ScaleReport }): JSX.Element {
  const { results } = report;
  const series = [
    { name: "tick", values: results.map(({ tickMs }) => tickMs.median) },
    { name: "Havok alone", values: results.map(({ bareStepMs }) => bareStepMs.median) },
    sixtyHertz(results),
  ];
  return (
    <>
      {results.length > 1 && (
        <Plot
          name="Tick time by gunners"
          xLabel="gunners"
          yLabel="ms"
          x={results.map(({ gunners }) => gunners)}
          series={series}
          height={9}
          dots
        />
      )}
      <table>
        <thead>
          <tr>
            {["gunners", "tick, ms", "p99", "Havok alone", "hits"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map(({ gunners, tickMs, bareStepMs, hitRate }) => (
            <tr key={gunners}>
              <th>{count(gunners)}</th>
              <td>{milliseconds(tickMs.median)}</td>
              <td>{milliseconds(tickMs.p99)}</td>
              <td>{milliseconds(bareStepMs.median)}</td>
              <td>{percentOrDash(hitRate)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function SweepPanel({ state }: { state: BenchState }): JSX.Element {
  const { sweep, sweeps, load } = state;
  const report = sweeps.shown?.data.results.length ? sweeps.shown.data : undefined;
  const save = (format: string, text: (report: ScaleReport) => string): JSX.Element => (
    <button
      type="button"
      disabled={!report}
      onClick={({ detail }) => detail < 2 && report && download(`bench.${format.toLowerCase()}`, text(report))}
    >
      Save {format}
    </button>
  );
  return (
    <section class="panel" aria-label="Sweep" data-sweep={sweep && (sweep.isRunning ? "running" : "ended")}>
      <StartButton job={sweep} isPrimary onStart={() => state.startSweep()}>
        Sweep up to {count(load.gunners)} gunners
      </StartButton>
      {!sweeps.shown && (
        <p class="quiet">Times this battle at rising sizes, each beside Havok stepping as many bodies alone.</p>
      )}
      <ResultHeader log={sweeps} job={sweep} inputs={battleInputs(load)}>
        {save("CSV", scaleCsv)}
        {save("JSON", (whole) => JSON.stringify(whole, null, 2))}
      </ResultHeader>
      {report && <Results report={report} />}
    </section>
  );
}
