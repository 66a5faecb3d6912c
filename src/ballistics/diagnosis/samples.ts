import { addScaled, distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { VectorLike } from "../options.ts";
import { notNegative, readVector, reject } from "../validate.ts";

/** Where something was, `time` seconds after the shot. */
export type Sample<Vector extends VectorLike = VectorLike> = { time: number; position: Vector };

/** Checked copies, in order of time, with one for each moment. */
export function readSamples(given: readonly Sample[], name: string): Sample<Vec3>[] {
  if (!Array.isArray(given)) reject(name, "an array of { time, position }", given);
  return Array.from(given, (sample: Sample, index) => ({
    time: notNegative(sample?.time, `${name}[${index}].time`),
    position: readVector(vec3(), sample.position, `${name}[${index}].position`),
  }))
    .sort((a, b) => a.time - b.time)
    .filter(({ time }, index, all) => time !== all[index - 1]?.time);
}

/** How far `sample` is from the polynomial through `knots`, and that distance's noise as a multiple of one sample's. */
export function gapFromCurve(knots: Sample<Vec3>[], sample: Sample<Vec3>): { gap: number; gain: number } {
  const point = vec3();
  let variance = 1;
  for (const knot of knots) {
    let weight = 1;
    for (const { time } of knots) if (time !== knot.time) weight *= (sample.time - time) / (knot.time - time);
    addScaled(point, point, knot.position, weight);
    variance += weight * weight;
  }
  return { gap: distance(point, sample.position), gain: Math.sqrt(variance) };
}

/** The usual distance of a sample from a smooth path. It is a median, so that a bounce does not count. */
export function noiseOf(samples: Sample<Vec3>[]): number {
  const errors = samples.slice(3).map((sample, index) => {
    const { gap, gain } = gapFromCurve(samples.slice(index, index + 3), sample);
    return gap / gain;
  });
  return errors.sort((a, b) => a - b)[(errors.length - 1) >> 1] ?? 0;
}
