import type { ColumnPlan } from "./columns.ts";
import { daysOf } from "./dates.ts";
import { TIME_WORDS } from "./names.ts";
import { Ambiguity, quoted, type ReadOptions, TIME_UNITS, type TimeUnit } from "./options.ts";
import { change, roughQuantile } from "./recording.ts";
import { isFrameCount } from "./roles.ts";
import type { Rows } from "./rows.ts";
import type { Column } from "./table.ts";

/** Seconds for each row, from any origin. `isAssumed` says that nothing but the numbers told their unit. */
export type Clock = { seconds: Float64Array; unit: string; isAssumed?: boolean; mayBeFrames?: boolean };

const DAY = 86_400;
/** Unix seconds from 1995 to 2100. */
const UNIX = { least: 8e8, most: 4.1e9 };
/** The steps that numbers with no unit may have, to be taken as seconds. */
const USUAL_STEP = { least: 2e-4, most: 3 };
const FRAME_RATE =
  /(?:frame ?rate|fps|sampl\w+ (?:rate|frequency))(?: ?[([](?:hz|fps)[)\]])?["\s:=,;]*(\d+(?:[.]\d+|,\d+(?= *(?:fps|hz)))?)|(\d+(?:\.\d+)?) ?(?:fps|hz)\b/gi;
const STATED_UNIT = /\b(?:time[ _]?units?|units?[ ._]time)["\s:=,;]+(\p{L}+)/iu;

function statedUnit({ words, unit }: Column): TimeUnit | "frames" | undefined {
  if (TIME_WORDS.has(unit)) return TIME_WORDS.get(unit);
  if (isFrameCount(words)) return "frames";
  const named = words.map((word) => TIME_WORDS.get(word)).find((each) => /^(s|ms|us|ns)$/.test(each ?? ""));
  return named;
}

/** The times between a mover's rows, as far as their order shows them. */
function* stepsOf(times: Float64Array): Generator<number> {
  for (let row = 1; row < times.length; row++)
    if (times[row] !== times[row - 1]) yield Math.abs(times[row] - times[row - 1]);
}

/** A time of day with no date falls back by a day at midnight. */
function unwrapMidnight(seconds: Float64Array): Float64Array {
  let [days, last] = [0, seconds[0]];
  return change(seconds, (time) => {
    if (Math.abs(time - last) > 0.75 * DAY && Math.max(time, last) <= DAY) days -= Math.sign(time - last);
    last = time;
    return time + days * DAY;
  });
}

function fromStamps({ times, dates }: Rows, options: ReadOptions): Clock {
  const known = [...dates.known.keys()];
  if (known.join() === "") return { seconds: unwrapMidnight(times), unit: "clock time" };
  const days = daysOf(known, options.dates);
  return { seconds: change(times, (time, row) => time + DAY * days[dates.codes[row]]), unit: "date and time" };
}

/** GPS loggers write 14:30:59.9 as 143059.9. That shows where a minute ends, and the number leaps by 40. */
function isPackedClock(times: Float64Array, step: number): boolean {
  const isValid = (time: number): boolean => time >= 0 && time < 240_000 && time % 100 < 60 && time % 10_000 < 6000;
  const leaps = (time: number, row: number): boolean =>
    time % 100 < 2 * step && times[row - 1] % 100 >= 60 - 2 * step && Math.abs(time - times[row - 1]) > 40;
  return step < 10 && times.every(isValid) && times.some(leaps);
}

function frameRateOf(preamble: string, { label }: Column): number {
  const rates = new Set(
    [...preamble.matchAll(FRAME_RATE)].map((match) => Number((match[1] ?? match[2]).replace(",", "."))),
  );
  const [rate] = rates;
  if (rates.size === 1 && rate > 0) return rate;
  const lack =
    rates.size > 1 ? `names several rates (${[...rates].join(", ")})` : "does not say how many make a second";
  throw new Ambiguity(`${quoted(label)} counts frames, and the file ${lack}`, "fps", "with their rate, such as 25");
}

function fromNumbers({ times }: Rows, { time }: ColumnPlan, preamble: string, options: ReadOptions): Clock {
  const [first] = times;
  const scaled = (factor: number): Float64Array => change(times, (value) => (value - first) * factor);
  const above = TIME_WORDS.get(STATED_UNIT.exec(preamble)?.[1].toLowerCase() ?? "");
  const stated = options.fps ? "frames" : (options.timeUnit ?? statedUnit(time) ?? above);
  if (stated === "frames") {
    const rate = options.fps ?? frameRateOf(preamble, time);
    return { seconds: scaled(1 / rate), unit: `frames at ${rate} a second` };
  }
  if (stated) return { seconds: scaled(TIME_UNITS[stated]), unit: stated };
  const step = roughQuantile(stepsOf(times), 0.5);
  if (isPackedClock(times, step)) {
    const unpack = (value: number): number => value - 40 * Math.floor(value / 100) - 2400 * Math.floor(value / 10_000);
    return { seconds: unwrapMidnight(change(times, unpack)), unit: "hhmmss" };
  }
  for (const unit of ["s", "ms", "us", "ns"] as const) {
    const [start, seconds] = [times[0] * TIME_UNITS[unit], step * TIME_UNITS[unit]];
    // A count of smaller units since a machine started can be as large, but then its steps are too.
    if (start > UNIX.least && start < UNIX.most && seconds < (unit === "s" ? 8 : 100))
      return { seconds: scaled(TIME_UNITS[unit]), unit: `Unix ${unit}` };
  }
  if (step === 0 || (step >= USUAL_STEP.least && step <= USUAL_STEP.most))
    return { seconds: scaled(1), unit: "s", isAssumed: true, mayBeFrames: step >= 1 };
  const likely = step < 1 ? "days" : step < 2000 ? "ms" : step < 2e6 ? "us" : "ns";
  throw new Ambiguity(
    `${quoted(time.label)} has no unit, and rises by ${Number(step.toPrecision(4))} a row, which is unlike seconds`,
    "timeUnit",
    `${likely} if that is its unit, or another of ${Object.keys(TIME_UNITS).join(", ")}`,
  );
}

export function readClock(rows: Rows, plan: ColumnPlan, preamble: string, options: ReadOptions): Clock {
  const clock = rows.isStamps ? fromStamps(rows, options) : fromNumbers(rows, plan, preamble, options);
  const { subseconds } = plan;
  if (!subseconds) return clock;
  const [parts, unit] = [rows.numbers.get(subseconds) ?? [], statedUnit(subseconds) as TimeUnit];
  const seconds = change(clock.seconds, (whole, row) => whole + (parts[row] || 0) * TIME_UNITS[unit]);
  return { seconds, unit: `${clock.unit} and ${unit}` };
}
