import type { CsvCell } from "../../io/csv.ts";
import { toTable } from "../../io/table.ts";
import type { Rate } from "../statistics.ts";
import type { RangeReport, RangeResult } from "./range.ts";

export const wholePercent = (fraction: number): string => (100 * fraction).toFixed(0);

/** As "90 (84–94)". */
export function rateText({ shots, rate, rateLow, rateHigh }: Rate): string {
  return shots > 0 ? `${wholePercent(rate)} (${wholePercent(rateLow)}–${wholePercent(rateHigh)})` : "–";
}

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
    seeds > 1
      ? `Direct hits, % (95% interval), over ${seeds} seeds of ${duration} s`
      : `Direct hits, %, in 1 seed of ${duration} s. An interval needs more --seeds`,
    pivot(results, seeds > 1 ? rateText : ({ rate }) => wholePercent(rate)),
    "Median miss of the shots that missed, metres from the hull",
    pivot(results, ({ medianMiss }) => medianMiss?.toFixed(1) ?? "–"),
  ].join("\n\n");
}

/** For a CSV, in which each row carries the report's format version. */
export function rangeRows(results: RangeResult[]): Record<string, CsvCell>[] {
  return results.map((result) => ({ ...result, version: 1 satisfies RangeReport["version"] }));
}
