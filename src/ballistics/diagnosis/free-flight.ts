import { distance, type Vec3 } from "../../math/vec3.ts";
import type { Solution } from "../shot.ts";
import { gapFromCurve, noiseOf, type Sample } from "./samples.ts";

export const FEWEST_SAMPLES = 3;
/** More would cost time and tell little. */
const MOST_SAMPLES = 64;
/** A bounce is looked for at this many points of the flight: between closer ones, noise would hide it. */
const KNOTS = 16;
/** A shell has struck something if it leaves its parabola by this fraction of the way from one point to the next. */
const SWERVE = 0.03;

/** The samples from before the shell was due, bounced or stopped. `reach` is the length of the planned flight. */
export function freeFlight(shot: Solution, all: Sample<Vec3>[], reach: number): Sample<Vec3>[] {
  // A late shell may wait at the muzzle, and its leaving is no bounce.
  const leaving = all.find(({ position }) => distance(position, all[0].position) > 0.02 * reach) ?? all[0];
  const waited = all.findLast(
    ({ time, position }) => time < leaving.time && distance(position, shot.start) < 0.02 * reach,
  );
  const due = shot.time + (waited?.time ?? 0);
  const samples = all
    // A position that is held from one physics step to the next is true only when it is new.
    .filter(({ position }, index) => index === 0 || distance(position, all[index - 1].position) > 0)
    .filter(({ time }, index) => time <= due || index < FEWEST_SAMPLES);
  const noise = noiseOf(samples);
  const knots: Sample<Vec3>[] = [];
  for (const sample of samples) {
    if (sample.time < (knots.length > 0 ? knots[knots.length - 1].time + shot.time / KNOTS : leaving.time)) continue;
    if (knots.length >= 3) {
      const { gap, gain } = gapFromCurve(knots.slice(-3), sample);
      if (gap > SWERVE * distance(sample.position, knots[knots.length - 1].position) + 4 * gain * noise) break;
    }
    knots.push(sample);
  }
  // The last point may be just after an impact, before that shows.
  const end = knots.length > 3 ? knots[knots.length - 2].time : knots.length === 3 ? knots[2].time : Infinity;
  const free = samples.filter(({ time }) => time <= end);
  return free.filter((_, index) => index % Math.ceil(free.length / MOST_SAMPLES) === 0);
}
