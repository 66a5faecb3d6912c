import { type CsvCell, toCsv } from "../../io/csv.ts";
import { toTable } from "../../io/table.ts";
import type { ScaleReport, ScaleResult, Timing } from "./report.ts";
import { type BattleSettings, USUAL_LOAD } from "./scene.ts";
import { PARTS } from "./stopwatch.ts";

export const count = (value: number): string => Math.round(value).toLocaleString("en");
export const milliseconds = (value: number): string => value.toFixed(value < 10 ? 2 : 1);
export const percentOrDash = (fraction: number | null): string =>
  fraction === null ? "–" : `${(100 * fraction).toFixed(1)}%`;

const withSpread = ({ median, spread: [least, most] }: Timing): string =>
  least === most ? milliseconds(median) : `${milliseconds(median)} (${milliseconds(least)}–${milliseconds(most)})`;

/** Its bodies, and whatever else is not the usual. */
export function kindOf(load: Omit<BattleSettings, "gunners">): string {
  const unusual = (["predictor", "solver", "terrain", "battle"] as const).filter(
    (key) => load[key] !== USUAL_LOAD[key],
  );
  return [load.bodies, ...unusual.map((key) => load[key])].join(", ");
}

function table(results: ScaleResult[], columns: Record<string, (result: ScaleResult) => string>): string {
  const cells = Object.values(columns);
  const rows = results.map((result) => [
    `${count(result.gunners)} ${kindOf(result)}`,
    String(result.threads),
    ...cells.map((cell) => cell(result)),
  ]);
  return toTable(["gunners", "threads", ...Object.keys(columns)], rows);
}

const threadsText = (threads: number): string => (threads === 1 ? "1 thread" : `${threads} threads`);

export function scaleTable({ settings, versions, hardware, results, capacity = [] }: ScaleReport): string {
  const { repeats, duration } = settings;
  const compared = results.filter(({ baseline }) => baseline);
  const megabytes = (value: number | null): string => (value === null ? "–" : count(value));
  return [
    `Deflection ${versions.deflection}, Havok ${versions.havok}, ${hardware.runtime}, ${hardware.system}, ${hardware.processor ?? "an unknown processor"}, ${hardware.cores} cores.\nSeed ${results[0].seed}; ${repeats} ${repeats === 1 ? "run" : "runs"} of ${duration} s each, after a warm-up.`,
    `Milliseconds a tick: the median${repeats > 1 ? " (and its range over the runs)" : ""}`,
    table(results, {
      tick: ({ tickMs }) => withSpread(tickMs),
      p99: ({ tickMs }) => milliseconds(tickMs.p99),
      "bare step": ({ bareStepMs }) => withSpread(bareStepMs),
      "tick ÷ bare": ({ tickMs, bareStepMs }) => (tickMs.median / bareStepMs.median).toFixed(2),
      "real time": ({ realTime }) => `${realTime.toFixed(2)}×`,
    }),
    `Milliseconds by phase${results.some(({ threads }) => threads > 1) ? ". On two threads, havok is the wait for it" : ""}`,
    table(results, {
      ...Object.fromEntries(PARTS.map((part) => [part, ({ phaseMs }: ScaleResult) => milliseconds(phaseMs[part])])),
      "all but havok": ({ ownMs }) => milliseconds(ownMs.median),
    }),
    "The work done, and memory in MB",
    table(results, {
      "in the air": ({ shellsInFlight }) => count(shellsInFlight),
      shots: ({ shots }) => count(shots),
      hit: ({ hitRate }) => percentOrDash(hitRate),
      "on course": ({ steadyHitRate }) => percentOrDash(steadyHitRate),
      heap: ({ memoryMb }) => megabytes(memoryMb.heap),
      Havok: ({ memoryMb }) => megabytes(memoryMb.havok),
      process: ({ memoryMb }) => megabytes(memoryMb.resident),
      hash: ({ hash }) => hash,
    }),
    ...(compared.length === 0
      ? []
      : ["The baseline: Babylon's HavokPlugin, on one thread, with the same gunnery", baselineTable(compared)]),
    ...capacity.map((found) =>
      found.gunners === null
        ? `This machine holds no battle (${kindOf(found)}) at 60 Hz.`
        : `This machine holds ${count(found.gunners)} gunners (${kindOf(found)}) at 60 Hz, on ${threadsText(found.threads)}.`,
    ),
  ].join("\n\n");
}

function baselineTable(results: ScaleResult[]): string {
  const cell =
    (text: (baseline: NonNullable<ScaleResult["baseline"]>) => string) =>
    ({ baseline }: ScaleResult): string =>
      baseline ? text(baseline) : "–";
  return table(results, {
    tick: cell(({ tickMs }) => withSpread(tickMs)),
    p99: cell(({ tickMs }) => milliseconds(tickMs.p99)),
    "in the air": cell(({ shellsInFlight }) => count(shellsInFlight)),
    hit: cell(({ hits, shots }) => percentOrDash(shots > 0 ? hits / shots : null)),
    "the sim is faster by": cell(({ speedUp }) => `${speedUp.toFixed(2)}×`),
  });
}

/** Nested fields become columns with dotted names. */
function flatten(value: unknown, name = ""): [string, CsvCell][] {
  if (typeof value !== "object" || value === null) return [[name, value as CsvCell]];
  return Object.entries(value).flatMap(([key, part]) => flatten(part, name ? `${name}.${key}` : key));
}

export function scaleCsv({ results, capacity: _, ...rest }: ScaleReport): string {
  return toCsv(results.map((result) => Object.fromEntries(flatten({ ...result, ...rest }))));
}
