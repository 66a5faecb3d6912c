import "../../../range/range.css";
import type { JSX } from "preact";
import { counted } from "../../../../io/plural.ts";
import type { EvaluationReport } from "../../../../runner/evaluate/evaluate.ts";
import { describeAdvice, describeSetup, finePercent, interval } from "../../../../runner/evaluate/format.ts";
import type { EvaluationResult } from "../../../../runner/evaluate/tally.ts";
import { CopyButton } from "../../../../ui/copy-button.tsx";
import { RatePlot } from "../../../../ui/plot.tsx";
import { Table } from "../../../../ui/table.tsx";

type Props = {
  report: EvaluationReport;
  chosen: Pick<EvaluationResult, "predictor" | "speed"> | undefined;
  onChoose(result: EvaluationResult): void;
};

export function EvaluationResults({ report, chosen, onChoose }: Props): JSX.Element {
  const { results, recommendation, partial, movers } = report;
  const speeds = [...new Set(results.map(({ speed }) => speed))].sort((a, b) => a - b);
  const rows = [...new Set(results.map(({ predictor }) => predictor))].map((name) => ({
    name,
    row: speeds.map((speed) => results.find((result) => result.predictor === name && result.speed === speed)),
  }));
  const series = rows.map(({ name, row }) => {
    const line = (part: "rate" | "rateLow" | "rateHigh") =>
      row.map((result) => (result?.shots ? 100 * Number(result[part]) : null));
    return { name, values: line("rate"), low: line("rateLow"), high: line("rateHigh") };
  });
  const cellOf = (result: EvaluationResult | undefined, column: number): JSX.Element => (
    <td key={speeds[column]} style={{ "--rate": result?.rate ?? 0 }}>
      {result?.shots ? (
        <button
          type="button"
          aria-current={result.predictor === chosen?.predictor && result.speed === chosen.speed}
          title={`${result.predictor} at ${result.speed} m/s: ${result.hits} of ${result.shots}. List its misses`}
          onClick={() => onChoose(result)}
        >
          <b>{finePercent(result.rate)}</b> <small>{interval(result)}</small>
        </button>
      ) : (
        result && "no shot"
      )}
    </td>
  );
  return (
    <section aria-label="Results">
      <p data-advice>{describeAdvice(report).join(" ")}</p>
      <p class="quiet">
        {partial && `These figures cover ${counted(movers, "mover")}. `}
        {describeSetup(report)}
      </p>
      <div class="scrolls">
        <Table
          kind="range"
          corner="Hits, %"
          columns={speeds.map((speed) => `${speed} m/s`)}
          rows={rows.map(({ name, row }) => [name, row.map(cellOf)])}
        />
      </div>
      {recommendation && (
        <div class="row call">
          <pre>{recommendation.call}</pre>
          <CopyButton name="Copy" text={recommendation.call} />
        </div>
      )}
      {recommendation && speeds.length > 1 && (
        <RatePlot name="Hit rate by shell speed" xLabel="Shell speed, m/s" x={speeds} series={series} />
      )}
    </section>
  );
}
