import type { JSX } from "preact";
import { count, kindOf, milliseconds, scaleCsv } from "../../bench/scale/format.ts";
import type { ScaleReport } from "../../bench/scale/report.ts";
import { Meter } from "../../ui/meter.tsx";
import { Plot } from "../../ui/plot.tsx";
import { download } from "../download.ts";
import { sixtyHertz } from "./live-panel.tsx";
import type { BenchState } from "./state.ts";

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
            {[kindOf(results[0]), "tick, ms", "p99", "Havok alone"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map(({ gunners, tickMs, bareStepMs }) => (
            <tr key={gunners}>
              <th>{count(gunners)}</th>
              <td>{milliseconds(tickMs.median)}</td>
              <td>{milliseconds(tickMs.p99)}</td>
              <td>{milliseconds(bareStepMs.median)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row">
        <button type="button" onClick={() => download("bench.csv", scaleCsv(report))}>
          Save CSV
        </button>
        <button type="button" onClick={() => download("bench.json", JSON.stringify(report, null, 2))}>
          Save JSON
        </button>
      </div>
    </>
  );
}

export function SweepPanel({ state }: { state: BenchState }): JSX.Element {
  const { sweep } = state;
  return (
    <section class="panel" aria-label="Sweep" data-sweep={sweep && (sweep.isRunning ? "running" : "ended")}>
      {sweep?.isRunning ? (
        <div class="row job">
          <Meter fraction={sweep.progress} />
          <span>{Math.floor(100 * sweep.progress)}%</span>
          <button type="button" onClick={() => sweep.cancel()}>
            Cancel
          </button>
        </div>
      ) : (
        <button type="button" class="primary" onClick={() => state.startSweep()}>
          Sweep up to {count(state.load.gunners)} gunners
        </button>
      )}
      {!sweep && (
        <p class="quiet">Times this battle at rising sizes, each beside Havok stepping as many bodies alone.</p>
      )}
      {sweep?.fault && (
        <p class="fault" role="alert">
          {sweep.fault.message}
        </p>
      )}
      {sweep && sweep.report.results.length > 0 && <Results report={sweep.report} />}
    </section>
  );
}
