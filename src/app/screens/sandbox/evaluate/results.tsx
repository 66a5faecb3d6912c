import "../../../range/range.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../../../../io/plural.ts";
import type { EvaluationReport } from "../../../../runner/evaluate/evaluate.ts";
import { describeAdvice, describeSetup, finePercent, interval } from "../../../../runner/evaluate/format.ts";
import type { EvaluationResult } from "../../../../runner/evaluate/tally.ts";
import { CopyButton } from "../../../../ui/copy-button.tsx";
import { Plot } from "../../../../ui/plot.tsx";

type Props = {
  report: EvaluationReport;
  chosen: Pick<EvaluationResult, "predictor" | "speed"> | undefined;
  onChoose(result: EvaluationResult): void;
};

export function EvaluationResults({ report, chosen, onChoose }: Props): JSX.Element {
  const { results, recommendation, partial, movers } = report;
  const section = useRef<HTMLElement>(null);
  // New figures would land below the fold. But someone who is typing is not scrolled away from it.
  useEffect(() => {
    if (!document.activeElement?.matches("input[type=text]")) section.current?.scrollIntoView({ block: "nearest" });
  }, [report]);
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
  return (
    <section ref={section} aria-label="Results">
      <p class="quiet">
        {partial && `These figures cover ${counted(movers, "mover")}. `}
        {describeSetup(report)}
      </p>
      {recommendation && speeds.length > 1 && (
        <Plot
          name="Hit rate by shell speed"
          xLabel="Shell speed, m/s"
          yLabel="Hits, %"
          x={speeds}
          series={series}
          yMost={102}
          height={14}
          dots
        />
      )}
      <div class="scrolls">
        <table class="range">
          <thead>
            <tr>
              <th>Hits, %</th>
              {speeds.map((speed) => (
                <th key={speed}>{speed} m/s</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, row }) => (
              <tr key={name}>
                <th>{name}</th>
                {row.map((result, index) => (
                  <td key={speeds[index]} style={{ "--rate": result?.rate ?? 0 }}>
                    {result?.shots ? (
                      <button
                        type="button"
                        aria-current={name === chosen?.predictor && result.speed === chosen.speed}
                        title={`${name} at ${speeds[index]} m/s: ${result.hits} of ${result.shots}. List its misses`}
                        onClick={() => onChoose(result)}
                      >
                        <b>{finePercent(result.rate)}</b> <small>{interval(result)}</small>
                      </button>
                    ) : (
                      result && "no shot"
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p data-advice>{describeAdvice(report).join(" ")}</p>
      {recommendation && (
        <div class="row call">
          <pre>{recommendation.call}</pre>
          <CopyButton name="Copy" text={recommendation.call} />
        </div>
      )}
    </section>
  );
}
