import type { Cell } from "../csv.ts";
import { toTable } from "../table.ts";
import type { RangeReport, RangeResult } from "./range.ts";

export const percent = (fraction: number): string => (100 * fraction).toFixed(0);

/** A row for each mover and a column for each predictor. */
function pivot(results: RangeResult[], cell: (result: RangeResult) => string): string {
  const movers = [...new Set(results.map(({ mover }) => mover))];
  const predictors = [...new Set(results.map(({ predictor }) => predictor))];
  const heading = ["mover", ...predictors];
  const textFor = (mover: string, predictor: string): string =>
    results
      .filter((result) => result.mover === mover && result.predictor === predictor)
      .map(cell)
      .join();
  const rows = movers.map((mover) => [mover, ...predictors.map((predictor) => textFor(mover, predictor))]);
  return toTable(heading, rows);
}

export function rangeTable({ results, seeds, duration }: RangeReport): string {
  return [
    `Direct hits, % (95% interval), over ${seeds} ${seeds === 1 ? "seed" : "seeds"} of ${duration} s`,
    pivot(results, ({ rate, rateLow, rateHigh }) => `${percent(rate)} (${percent(rateLow)}–${percent(rateHigh)})`),
    "Median miss of the shots that missed, metres from the hull",
    pivot(results, ({ medianMiss }) => medianMiss?.toFixed(1) ?? "–"),
  ].join("\n\n");
}

/** For a CSV, in which each row carries the report's format version. */
export function rangeRows(results: RangeResult[]): Record<string, Cell>[] {
  return results.map((result) => ({ ...result, version: 1 satisfies RangeReport["version"] }));
}
