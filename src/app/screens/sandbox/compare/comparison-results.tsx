import type { JSX } from "preact";
import type { ShotReport } from "../../../../runner/api.ts";
import { wholePercent } from "../../../../runner/range/format.ts";
import { type Rate, rateOf } from "../../../../runner/statistics.ts";
import { Plot, SERIES_COLOURS } from "../../../../ui/plot.tsx";
import { radiusFor, Scatter } from "../../../../ui/scatter.tsx";
import type { ComparisonData } from "../../../jobs/result-formats.ts";

/** The plotted rate is over this many of the latest shots, so that it shows learning. */
const WINDOW = 15;
const PLOT_POINTS = 60;

const rateAmong = (shots: ShotReport[]): Rate => rateOf(shots.filter(({ hit }) => hit).length, shots.length);

function recentRate(shots: ShotReport[], until: number): number | null {
  const recent = shots.filter(({ time }) => time <= until).slice(-WINDOW);
  return recent.length > 0 ? 100 * rateAmong(recent).rate : null;
}

export function ComparisonResults({ data: { entrants, from, to, size } }: { data: ComparisonData }): JSX.Element {
  const times = Array.from({ length: PLOT_POINTS + 1 }, (_, index) => from + ((to - from) * index) / PLOT_POINTS);
  const series = entrants.map(({ name, shots = [] }) => ({
    name,
    values: times.map((time) => recentRate(shots, time)),
  }));
  const radius = radiusFor(
    entrants.flatMap(({ shots }) => shots ?? []),
    size,
  );
  return (
    <>
      <Plot
        name="Hit rate over time"
        xLabel="Seconds"
        yLabel={`Hits of the last ${WINDOW}, %`}
        x={times}
        series={series}
        yMost={102}
      />
      <div class="scatters">
        {entrants.map(({ name, shots: points }, index) => {
          if (!points) return null;
          const { rate, rateLow, rateHigh, hits, shots } = rateAmong(points);
          return (
            <div key={name} data-entrant={name} data-rate={rate} style={{ "--series": SERIES_COLOURS[index] }}>
              <Scatter name={name} points={points} size={size} radius={radius} />
              <p title={`95% interval: ${wholePercent(rateLow)}–${wholePercent(rateHigh)}%`}>
                <b>{wholePercent(rate)}%</b> {hits} of {shots}
              </p>
            </div>
          );
        })}
      </div>
    </>
  );
}
