import type { JSX } from "preact";
import { count, milliseconds, percentOrDash, scaleCsv } from "../../../bench/scale/format.ts";
import type { ScaleReport } from "../../../bench/scale/report.ts";
import { Plot } from "../../../ui/plot.tsx";
import { Table } from "../../../ui/table.tsx";
import { SaveButton, StartButton } from "../../jobs/job-progress.tsx";
import { ResultHeader } from "../../jobs/result-header.tsx";
import { sixtyHertz } from "./live-panel.tsx";
import type { BenchState } from "./state.ts";
import { battleInputs, runScaleSweep } from "./sweep.ts";

function cellsOf({ tickMs, bareStepMs, hitRate, threads }: ScaleReport["results"][number]): JSX.Element[] {
  const times = [tickMs.median, tickMs.p99, bareStepMs.median].map(milliseconds);
  // Results that were kept before there was a second thread do not say.
  return [...times, percentOrDash(hitRate), threads ?? 1].map((text, column) => <td key={column}>{text}</td>);
}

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
      <Table
        corner="gunners"
        columns={["tick, ms", "p99", "Havok alone", "hits", "threads"]}
        rows={results.map((result) => [count(result.gunners), cellsOf(result)])}
      />
    </>
  );
}

export function SweepPanel({ state }: { state: BenchState }): JSX.Element {
  const { sweeps, load } = state;
  const { job } = sweeps;
  const report = sweeps.shown?.data.results.length ? sweeps.shown.data : undefined;
  const partial = !sweeps.shown?.isWhole || undefined;
  return (
    <section class="panel" aria-label="Sweep" data-sweep={job && (job.isRunning ? "running" : "ended")}>
      <StartButton job={state.measuring} isPrimary onStart={() => runScaleSweep(sweeps, load)}>
        Sweep up to {count(load.gunners)} gunners
      </StartButton>
      {!sweeps.shown && (
        <p class="quiet">Times this battle at rising sizes, each beside Havok stepping as many bodies alone.</p>
      )}
      <ResultHeader log={sweeps} inputs={battleInputs(load)}>
        <SaveButton file="bench.csv" text={report && (() => scaleCsv(report))} />
        <SaveButton file="bench.json" text={report && (() => JSON.stringify({ ...report, partial }, null, 2))} />
      </ResultHeader>
      {report && <Results report={report} />}
    </section>
  );
}
