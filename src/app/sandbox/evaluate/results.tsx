import "../../bench/range.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Evaluation } from "../../../runner/evaluate/evaluate.ts";
import { describeAdvice, describeSetup, interval, percent, sourceOf } from "../../../runner/evaluate/format.ts";
import type { Cell } from "../../../runner/evaluate/tally.ts";
import { counted } from "../../../scenario/recording/options.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { Plot } from "../../../ui/plot.tsx";

type Props = { evaluation: Evaluation; chosen: Cell | undefined; onChoose(cell: Cell): void };

export function Results({ evaluation: { report, cells }, chosen, onChoose }: Props): JSX.Element {
  const { results, recommendation, partial, movers } = report;
  const section = useRef<HTMLElement>(null);
  // New figures would land below the fold. But someone who is typing is not scrolled away from it.
  useEffect(() => {
    if (!document.activeElement?.matches("input[type=text]")) section.current?.scrollIntoView({ block: "nearest" });
  }, [report]);
  const speeds = [...new Set(results.map(({ speed }) => speed))].sort((a, b) => a - b);
  const rows = [...new Set(results.map(({ predictor }) => predictor))].map((name) => ({
    name,
    row: speeds.map((speed) => cells.find(({ result }) => result.predictor === name && result.speed === speed)),
  }));
  const series = rows.map(({ name, row }) => {
    const line = (part: "rate" | "rateLow" | "rateHigh") =>
      row.map((cell) => (cell?.result.shots ? 100 * Number(cell.result[part]) : null));
    return { name, values: line("rate"), low: line("rateLow"), high: line("rateHigh") };
  });
  return (
    <section ref={section} aria-label="Results">
      <h3>Hits on {sourceOf(report)}, %</h3>
      <p class="quiet">
        {partial && `Cancelled: these figures cover ${counted(movers, "mover")}. `}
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
              <th />
              {speeds.map((speed) => (
                <th key={speed}>{speed} m/s</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, row }) => (
              <tr key={name}>
                <th>{name}</th>
                {row.map((cell, index) => (
                  <td key={speeds[index]} style={{ "--rate": cell?.result.rate ?? 0 }}>
                    {cell?.result.shots ? (
                      <button
                        type="button"
                        aria-current={cell === chosen}
                        title={`${name} at ${speeds[index]} m/s: ${cell.result.hits} of ${cell.result.shots}. List its misses`}
                        onClick={() => onChoose(cell)}
                      >
                        <b>{percent(cell.result.rate)}</b> <small>{interval(cell.result)}</small>
                      </button>
                    ) : (
                      cell && "no shot"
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
