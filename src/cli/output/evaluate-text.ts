import { counted } from "../../io/plural.ts";
import { toTable } from "../../io/table.ts";
import type { EvaluationReport } from "../../runner/evaluate/evaluate.ts";
import {
  describeAdvice,
  describeLayout,
  describeMotion,
  describeSetup,
  finePercent,
  interval,
  sourceOf,
} from "../../runner/evaluate/format.ts";
import { plain } from "./plain.ts";

/** Characters from 0 to 100%. */
const PLOT_WIDTH = 50;
/** The most notes that are printed of files that were read alike. */
const MOST_NOTES = 8;

/** Files that were read in the same way are described together. */
export function describeRecordings(recordings: EvaluationReport["recordings"]): string {
  const groups = new Map<string, typeof recordings>();
  for (const recording of recordings) {
    const key = JSON.stringify(describeLayout(recording));
    groups.set(key, [...(groups.get(key) ?? []), recording]);
  }
  const describe = (group: typeof recordings): string[] => {
    const facts = Object.entries({ ...describeLayout(group[0]), ...describeMotion(group) });
    const notes = group.flatMap(({ source, notes }) =>
      notes.map((note) => (group.length > 1 ? `${source}: ${note}` : note)),
    );
    const hidden = notes.length - MOST_NOTES;
    return [
      sourceOf({ recordings: group }),
      ...facts.map(([name, value]) => `  ${name.toLowerCase().padEnd(10)}${value}`),
      ...[
        ...notes.slice(0, MOST_NOTES),
        ...(hidden > 0 ? [`…and ${counted(hidden, "more note")}, which --json lists.`] : []),
      ].map((note) => `  ${note}`),
    ];
  };
  return [...groups.values()].map((group) => describe(group).map(plain).join("\n")).join("\n\n");
}

function rateTable({ results }: EvaluationReport): string {
  const speeds = [...new Set(results.map(({ speed }) => speed))];
  const rows = [...new Set(results.map(({ predictor }) => predictor))].map((name) => [
    plain(name),
    ...speeds.map((speed) => {
      const result = results.find((each) => each.predictor === name && each.speed === speed);
      return result?.shots ? `${finePercent(result.rate)} (${interval(result)})` : result ? "no shot" : "";
    }),
  ]);
  return toTable(["Hits, % (95% interval)", ...speeds.map((speed) => `${speed} m/s`)], rows);
}

/** A line for each result, with a dot at its rate and a bar over its interval. */
function plot({ results }: EvaluationReport): string {
  const shown = results.filter(({ shots }) => shots > 0).sort((a, b) => a.speed - b.speed);
  const labels = shown.map(({ speed, predictor }, index) => [
    speed === shown[index - 1]?.speed ? "" : `${speed} m/s`,
    plain(predictor),
  ]);
  const [speedWidth, nameWidth] = [0, 1].map((part) => Math.max(...labels.map((label) => label[part].length)));
  const lines = shown.map(({ rate, rateLow, rateHigh }, index) => {
    const [at, low, high] = [Number(rate), rateLow, rateHigh].map((fraction) => Math.round(PLOT_WIDTH * fraction));
    const mark = (column: number): string =>
      column === at ? "●" : column >= low && column <= high ? "─" : column % 10 === 0 ? "·" : " ";
    const bar = Array.from({ length: PLOT_WIDTH + 1 }, (_, column) => mark(column)).join("");
    return `${labels[index][0].padStart(speedWidth)}  ${labels[index][1].padEnd(nameWidth)}  ${bar}`;
  });
  const axis = [0, 20, 40, 60, 80, 100]
    .map((tick) => `${tick}%`.padEnd(PLOT_WIDTH / 5))
    .join("")
    .trimEnd();
  return [" ".repeat(speedWidth + nameWidth + 4) + axis, ...lines].join("\n");
}

export function describeEvaluation(report: EvaluationReport): string {
  const { recommendation, partial, movers, until, results } = report;
  const stretch = until === undefined ? "" : `the first ${Math.round(until)} s of `;
  const figures = results.length > 0 ? [describeSetup(report), rateTable(report)] : [];
  return [
    ...(partial && results.length > 0 ? [`Partial: these figures cover ${stretch}${counted(movers, "mover")}.`] : []),
    ...figures,
    ...(recommendation ? [plot(report)] : []),
    describeAdvice(report).map(plain).join("\n"),
    ...(recommendation ? [recommendation.call] : []),
  ].join("\n\n");
}
