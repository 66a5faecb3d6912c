import { length } from "../../math/vec3.ts";
import { isAllowed, type Locate, type Measure, type Problem } from "../problem.ts";
import { Bracket } from "./bracket.ts";

// Zeros of a gap that is no polynomial: under drag, along a path, or with lift added to a long barrel.

/** Each sample of a scan is at most this much later than the one before. */
const SCAN_RATIO = 1.1;
const GOLDEN_SECTION = 0.3819660112501051;

/**
 * The secant method from `time`. It succeeds only on an allowed zero near the start, where the gap closes (or, for a high arc,
 * opens again).
 */
export function refineIntercept(problem: Problem, locate: Locate, measure: Measure): boolean {
  const guess = problem.time;
  let previousTime = 0;
  let previousGap = 0;
  const speed = problem.speed + problem.thrust * guess;
  let slope = problem.high ? speed : -speed;
  for (let round = 0; round < 12; round++) {
    const { time } = problem;
    if (!(time > guess / 2 && time < guess * 2)) return false;
    locate(problem);
    measure(problem);
    const { gap } = problem;
    if (round > 0) slope = (gap - previousGap) / (time - previousTime);
    if (Math.abs(gap) <= 1e-12 * speed * time) return slope > 0 === problem.high && isAllowed(problem);
    previousTime = time;
    previousGap = gap;
    problem.time = time - gap / slope;
  }
  return false;
}

/** The times to look between, in seconds, and the longest stride between two samples. */
export type Span = { from: number; to: number; stride: number };

type Gap = (time: number) => number;

type Sample = { time: number; gap: number };

/** Golden-section search of a dip, whose middle sample is its lowest, for a time with no gap left. Or NaN. */
function findDip(gapAt: Gap, [first, best, last]: Sample[]): number {
  // Give up once the dip is far shallower than it is high.
  while (
    best.gap < 10 * (Math.max(first.gap, last.gap) - best.gap) &&
    Math.abs(last.time - first.time) > 1e-8 * best.time
  ) {
    if (Math.abs(last.time - best.time) < Math.abs(first.time - best.time)) [first, last] = [last, first];
    const time = best.time + GOLDEN_SECTION * (last.time - best.time);
    const trial = { time, gap: gapAt(time) };
    if (trial.gap <= 0) return time;
    if (trial.gap < best.gap) [first, best] = [best, trial];
    else last = trial;
  }
  return Number.NaN;
}

function closeOn(gapAt: Gap, outside: number, inside: number): number {
  const bracket = new Bracket();
  bracket.old = outside;
  bracket.oldValue = gapAt(outside);
  bracket.recent = inside;
  bracket.recentValue = gapAt(inside);
  bracket.begin();
  do bracket.value = gapAt(bracket.next);
  while (bracket.narrow());
  return bracket.value;
}

/**
 * Samples the gap from the early end (for a high arc, the late one), and looks into every crossing and every dip.
 * `passedOver` says that a high arc's own intercept may lie beyond the span.
 */
export function scanForIntercept(
  problem: Problem,
  locate: Locate,
  measure: Measure,
  span: Span,
  passedOver = false,
): boolean {
  const times = [0];
  for (let time = span.from; time < span.to; time = Math.min(time * SCAN_RATIO, time + span.stride)) times.push(time);
  times.push(span.to);
  if (problem.high) times.reverse();

  // Signed so that the search always starts above zero and looks for a fall.
  let sign = 1;
  const gapAt = (time: number): number => {
    problem.time = time;
    locate(problem);
    measure(problem);
    return sign * problem.gap;
  };
  const findsIntercept = (outside: number, inside: number): boolean => {
    // A gap may jump across zero, as it does when a path teleports.
    const left = closeOn(gapAt, outside, inside);
    if (!(Math.abs(left) <= 1e-7 * (length(problem.aim) + problem.speed * problem.time))) return false;
    // In place of an intercept that the limits rule out, a high arc takes only another at which the gap opens.
    if (isAllowed(problem) && !(passedOver && problem.high && outside > inside !== sign > 0)) return true;
    passedOver = true;
    return false;
  };
  const gaps = [gapAt(times[0])];
  if (gaps[0] === 0 && isAllowed(problem)) return true;
  sign = gaps[0] < 0 ? -1 : 1;
  gaps[0] *= sign;

  for (let index = 1; index < times.length; index++) {
    gaps.push(gapAt(times[index]));
    const dips = index > 1 && gaps[index - 1] < gaps[index - 2] && gaps[index - 1] <= gaps[index];
    const dip = dips
      ? findDip(
          gapAt,
          [index - 2, index - 1, index].map((at) => ({ time: times[at], gap: gaps[at] })),
        )
      : Number.NaN;
    const found =
      dip >= 0
        ? findsIntercept(times[index - 2], dip) || (passedOver && findsIntercept(times[index], dip))
        : gaps[index] <= 0 && findsIntercept(times[index - 1], times[index]);
    if (found) return true;
    // Go on from the other side of zero.
    if (gaps[index] < 0) {
      sign = -sign;
      gaps[index] *= -1;
      gaps[index - 1] = Number.NaN;
    }
  }
  return false;
}
