import type { CsvCell } from "../../io/csv.ts";
import { counted } from "../../io/plural.ts";
import type { Reading } from "../../recording/recording.ts";
import { describeLift, ENOUGH } from "./advice.ts";
import type { EvaluationReport } from "./evaluate.ts";
import type { EvaluationResult } from "./tally.ts";

// What the command and the page both say of an evaluation.

/** Above this rate for a gun that does not lead at all, the setup tells predictors apart no longer. */
const TOO_EASY = 0.95;

const RESULT_COLUMNS = "predictor speed shots hits rate rateLow rateHigh movingShots movingHits medianMiss".split(
  " ",
) as (keyof EvaluationResult)[];

const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });
export const finePercent = (rate: number | null): string => (rate === null ? "–" : (100 * rate).toFixed(1));
export const interval = ({ rateLow, rateHigh }: Pick<EvaluationResult, "rateLow" | "rateHigh">): string =>
  `${Math.floor(100 * rateLow)}–${Math.ceil(100 * rateHigh)}`;

const measured = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 6 });

function timeSpan(seconds: number): string {
  const longer = seconds < 36_000 ? `${figure(seconds / 60)} min` : `${figure(seconds / 3600)} h`;
  return `${measured(seconds)} s${seconds < 600 ? "" : ` (${longer})`}`;
}

export function describeLayout(reading: Reading): Record<string, string> {
  const { columns, assumed, up } = reading;
  return {
    Columns: Object.entries(columns)
      .map(([role, label]) => (role === label ? role : `${role} = ${label}`))
      .join(", "),
    Units: (["timeUnit", "unit"] as const)
      .map((part) => reading[part] + (assumed.includes(part) ? " (assumed)" : ""))
      .join("; "),
    Up: up === "none" ? "none, so all is on level ground" : up,
  };
}

/** Of one file, or of several together. */
export function describeMotion(readings: Reading[]): Record<string, string> {
  const sum = (part: "movers" | "samples" | "duration" | "pathLength"): number =>
    readings.reduce((total, each) => total + each[part], 0);
  const steps = [
    ...new Set([Math.min, Math.max].map((end) => figure(1 / end(...readings.map(({ step }) => step))))),
  ].reverse();
  return {
    Movers: `${sum("movers").toLocaleString("en")}, with ${counted(sum("samples"), "sample")}, mostly at ${steps.join(" to ")} Hz`,
    Duration: timeSpan(sum("duration")),
    Path: `${measured(sum("pathLength"))} m, at up to ${figure(Math.max(...readings.map(({ topSpeed }) => topSpeed)))} m/s`,
  };
}

export function describeSetup({ size, distance, reload, results }: EvaluationReport): string {
  const shots = Math.max(0, ...results.map((result) => result.shots));
  return `A target of ${size.join(" × ")} m, shot at from ${distance} m every ${reload} s: up to ${counted(shots, "shot")} for each figure.`;
}

function describeSearch({ search }: EvaluationReport): string[] {
  if (!search) return [];
  const { wanted, predictor, speed, speedLow, speedHigh, tried } = search;
  const goal = `${Number((100 * wanted).toFixed(1))}%`;
  const [slowest, fastest] = [tried[0], tried[tried.length - 1]];
  if (speed !== null) {
    const range = `${speedLow ?? `less than ${slowest.speed}`} to ${speedHigh ?? `more than ${fastest.speed}`}`;
    return [`For ${goal} hits with ${predictor}, fire at ${speed} m/s (95% interval: from ${range} m/s).`];
  }
  if (Number(slowest.rate) > wanted)
    return [
      `No speed tried gives as little as ${goal}: at ${slowest.speed} m/s, ${predictor} still hits ${finePercent(slowest.rate)}%. Try a simpler predictor.`,
    ];
  return [`No speed tried gives ${goal}: at ${fastest.speed} m/s, ${predictor} hits ${finePercent(fastest.rate)}%.`];
}

/** The conclusion, a sentence at a time. */
export function describeAdvice(report: EvaluationReport): string[] {
  const { recommendation: best, results, search, partial } = report;
  if (!best && partial) return results.length > 0 ? [] : ["It was stopped before any shot was judged."];
  if (!best)
    return [
      "No shot could be judged: each shell was out of reach, or would have landed after its recording ends. Try a shorter distance or faster shells.",
    ];
  const { predictor, speed, rate, runnerUp } = best;
  const lines = [
    ...describeSearch(report),
    `Recommended: ${predictor} at ${speed} m/s, which hits ${finePercent(rate)}% (${interval(best)}).`,
  ];
  const own = [...results, ...(search?.tried ?? [])].find(
    (each) => each.predictor === predictor && each.speed === speed,
  );
  if (own && own.movingShots > 0 && own.movingShots < 0.95 * own.shots)
    lines.push(`While the target is moving, it hits ${finePercent(own.movingHits / own.movingShots)}%.`);
  if (!search && results.some((each) => each.speed !== speed))
    lines.push(
      Number(rate) >= ENOUGH
        ? "That is the slowest shell tried that hits half the time."
        : "No shell tried hits half the time.",
    );
  if (runnerUp && runnerUp.leadLow > 0)
    lines.push(
      `It beats ${runnerUp.predictor}, the next best, by ${finePercent(runnerUp.leadLow)} to ${finePercent(runnerUp.leadHigh)} points.`,
    );
  else if (runnerUp) lines.push(`At that speed, this much motion cannot tell it from ${runnerUp.predictor}.`);
  const lift = describeLift(speed, report);
  if (lift)
    lines.push(`${speed} m/s is nominal: ${lift}. For a gun with a fixed muzzle speed, choose the exact solver.`);
  if (results.some((each) => each.predictor === "direct") && results.every((each) => (each.rate ?? 1) > TOO_EASY))
    lines.push("Even a gun that does not lead hits this target. Is its size right, and the distance?");
  return lines;
}

export function sourceOf({ recordings }: { recordings: { source: string }[] }): string {
  return recordings[0].source + (recordings.length > 1 ? ` and ${recordings.length - 1} more` : "");
}

/** The rows of the CSV, each of which names what it was run on. */
export function evaluationRows(report: EvaluationReport): Record<string, CsvCell>[] {
  const { movers, size, distance, reload, solver, gravity, version } = report;
  const recording = sourceOf(report);
  const [width, height, length] = size;
  const setup = { width, height, length, distance, reload, solver, gravity };
  const columnsOf = (result: EvaluationResult) =>
    Object.fromEntries(RESULT_COLUMNS.map((column) => [column, result[column]]));
  return report.results.map((result) => ({ recording, movers, ...setup, ...columnsOf(result), version }));
}
