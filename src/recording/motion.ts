import { counted } from "../io/plural.ts";
import {
  distanceBetween,
  endTimeOf,
  type Mover,
  type Reading,
  roughQuantile,
  STRIDE,
  startTimeOf,
} from "./recording.ts";
import type { MoverSamples } from "./tracks.ts";

/** A gap is longer than this many seconds, and than this many usual steps. */
const GAP = { seconds: 2, steps: 4 };
/** A jump, such as a respawn, is longer than this many metres, and faster than both these m/s and this many times a brisk step. */
const JUMP = { metres: 3, speed: 50, factor: 10 };
/** Seconds over which speed is measured, so that noise in the positions does not pass for it. */
const SPEED_WINDOW = 0.5;

/** A measure of each step, wherever it is above 0. */
function* stepsOf(tracks: Float64Array[], measure: (samples: Float64Array, at: number) => number): Generator<number> {
  for (const samples of tracks) {
    for (let at = STRIDE; at < samples.length; at += STRIDE) {
      const value = measure(samples, at);
      if (value > 0) yield value;
    }
  }
}

const stepTime = (samples: Float64Array, at: number): number => samples[at] - samples[at - STRIDE];
const stepLength = (samples: Float64Array, at: number): number => distanceBetween(samples, at - STRIDE, at);

/** Cuts tracks wherever the way from one sample to the next is unknown. */
export function cutAtGaps(tracks: MoverSamples[], maxGap: number | undefined, notes: string[]): Mover[] {
  const count = { gaps: 0, jumps: 0, longest: 0, lone: 0 };
  const movers = tracks.map(({ id, samples }) => {
    const longest = maxGap ?? Math.max(GAP.seconds, GAP.steps * roughQuantile(stepsOf([samples], stepTime), 0.5));
    const speeds = stepsOf([samples], (each, at) => stepLength(each, at) / stepTime(each, at));
    const fastest = Math.max(JUMP.speed, JUMP.factor * roughQuantile(speeds, 0.9));
    const segments: Float64Array[] = [];
    for (let from = 0, at = STRIDE; at <= samples.length; at += STRIDE) {
      const seconds = stepTime(samples, at);
      if (seconds > longest + 1e-6) {
        count.gaps++;
        count.longest = Math.max(count.longest, seconds);
      } else if (stepLength(samples, at) > Math.max(JUMP.metres, fastest * seconds)) count.jumps++;
      else if (at < samples.length) continue;
      if (at - from > STRIDE) segments.push(samples.subarray(from, at));
      else count.lone++;
      from = at;
    }
    return { id, segments };
  });
  const { gaps, jumps, longest, lone } = count;
  if (gaps > 0) notes.push(`Cut at ${counted(gaps, "gap")} of up to ${Number(longest.toPrecision(3))} s (--max-gap).`);
  if (jumps > 0) notes.push(`Cut at ${counted(jumps, "jump")} too fast to be motion.`);
  if (lone > 0) notes.push(`Left out ${counted(lone, "sample")} that the cuts left alone.`);
  return movers.filter(({ segments }) => segments.length > 0);
}

/** The offsets of the samples that begin and end each stretch over which speed is measured. */
export function* windowsOf(samples: Float64Array): Generator<[from: number, to: number]> {
  for (let from = 0, at = STRIDE; at < samples.length; at += STRIDE) {
    if (samples[at] - samples[from] < SPEED_WINDOW && (from > 0 || at + STRIDE < samples.length)) continue;
    yield [from, at];
    from = at;
  }
}

export function measureMotion(
  movers: Mover[],
): Omit<Reading, "columns" | "timeUnit" | "unit" | "assumed" | "up" | "notes"> {
  const segments = movers.flatMap((mover) => mover.segments);
  const start = segments.reduce((least, segment) => Math.min(least, startTimeOf(segment)), Infinity);
  const round = (value: number): number => Number(value.toFixed(3));
  let [pathLength, topSpeed] = [0, 0];
  for (const metres of stepsOf(segments, stepLength)) pathLength += metres;
  for (const samples of segments)
    for (const [from, to] of windowsOf(samples))
      topSpeed = Math.max(topSpeed, distanceBetween(samples, from, to) / (samples[to] - samples[from]));
  return {
    movers: movers.length,
    samples: segments.reduce((sum, { length }) => sum + length / STRIDE, 0),
    duration: round(segments.reduce((most, segment) => Math.max(most, endTimeOf(segment)), start) - start),
    step: Number(roughQuantile(stepsOf(segments, stepTime), 0.5).toPrecision(3)),
    pathLength: round(pathLength),
    topSpeed: round(topSpeed),
  };
}
