import { counted } from "../io/plural.ts";
import { distanceBetween, endTimeOf, type Mover, quantile, type Reading, STRIDE, startTimeOf } from "./recording.ts";
import type { MoverSamples } from "./tracks.ts";

/** A gap is longer than this many seconds, and than this many usual steps. */
const GAP = { seconds: 2, steps: 4 };
/** A jump, such as a respawn, is longer than this many metres, and faster than both these m/s and this many times a brisk step. */
const JUMP = { metres: 3, speed: 50, factor: 10 };
/** Seconds over which speed is measured, so that noise in the positions does not pass for it. */
const SPEED_WINDOW = 0.5;

function stepsOf(tracks: Float64Array[], measure: (samples: Float64Array, at: number) => number): number[] {
  const values: number[] = [];
  for (const samples of tracks)
    for (let at = STRIDE; at < samples.length; at += STRIDE) values.push(measure(samples, at));
  return values;
}

const stepTime = (samples: Float64Array, at: number): number => samples[at] - samples[at - STRIDE];
const stepLength = (samples: Float64Array, at: number): number => distanceBetween(samples, at - STRIDE, at);

/** Cuts tracks wherever the way from one sample to the next is unknown. */
export function cutAtGaps(tracks: MoverSamples[], maxGap: number | undefined, notes: string[]): Mover[] {
  const count = { gaps: 0, jumps: 0, longest: 0 };
  const movers = tracks.map(({ id, samples }) => {
    const longest = maxGap ?? Math.max(GAP.seconds, GAP.steps * quantile(stepsOf([samples], stepTime), 0.5));
    const speeds = stepsOf([samples], (each, at) => stepLength(each, at) / stepTime(each, at)).filter(
      (speed) => speed > 0,
    );
    const fastest = Math.max(JUMP.speed, JUMP.factor * quantile(speeds, 0.9));
    const cuts = [0];
    for (let at = STRIDE; at < samples.length; at += STRIDE) {
      const seconds = stepTime(samples, at);
      if (seconds > longest + 1e-6) {
        count.gaps++;
        count.longest = Math.max(count.longest, seconds);
      } else if (stepLength(samples, at) > Math.max(JUMP.metres, fastest * seconds)) count.jumps++;
      else continue;
      cuts.push(at);
    }
    const segments = cuts.map((from, index) => samples.slice(from, cuts[index + 1]));
    return { id, segments: segments.filter((segment) => segment.length > STRIDE) };
  });
  const { gaps, jumps, longest } = count;
  if (gaps > 0) notes.push(`Cut at ${counted(gaps, "gap")} of up to ${Number(longest.toPrecision(3))} s (--max-gap).`);
  if (jumps > 0) notes.push(`Cut at ${counted(jumps, "jump")} too fast to be motion.`);
  return movers.filter(({ segments }) => segments.length > 0);
}

/** m/s and m/s², each over successive windows. */
export function ratesOf(movers: Mover[]): { speeds: number[]; accelerations: number[] } {
  const speeds: number[] = [];
  const accelerations: number[] = [];
  for (const samples of movers.flatMap(({ segments }) => segments)) {
    for (let from = 0, at = STRIDE; at < samples.length; at += STRIDE) {
      const seconds = samples[at] - samples[from];
      if (seconds < SPEED_WINDOW && (from > 0 || at + STRIDE < samples.length)) continue;
      const speed = distanceBetween(samples, from, at) / seconds;
      if (from > 0) accelerations.push(Math.abs(speed - speeds[speeds.length - 1]) / seconds);
      speeds.push(speed);
      from = at;
    }
  }
  return { speeds, accelerations };
}

export function measureMotion(
  movers: Mover[],
): Omit<Reading, "columns" | "timeUnit" | "unit" | "assumed" | "up" | "notes"> {
  const segments = movers.flatMap((mover) => mover.segments);
  const start = segments.reduce((least, segment) => Math.min(least, startTimeOf(segment)), Infinity);
  const round = (value: number): number => Number(value.toFixed(3));
  return {
    movers: movers.length,
    samples: segments.reduce((sum, { length }) => sum + length / STRIDE, 0),
    duration: round(segments.reduce((most, segment) => Math.max(most, endTimeOf(segment)), start) - start),
    step: Number(quantile(stepsOf(segments, stepTime), 0.5).toPrecision(3)),
    pathLength: round(stepsOf(segments, stepLength).reduce((sum, metres) => sum + metres, 0)),
    topSpeed: round(quantile(ratesOf(movers).speeds, 1)),
  };
}
