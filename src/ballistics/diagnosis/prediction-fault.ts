import type { Vec3 } from "../../math/vec3.ts";
import type { Solution } from "../shot.ts";
import type { Diagnosis } from "./diagnosis.ts";
import { rounded } from "./figures.ts";
import { unknown } from "./flight-fault.ts";
import { gapFromCurve, noiseOf, type Sample } from "./samples.ts";

/** The fraction of the flight time by which the target's samples may stop short, as they do when a shell hits. */
const SHORTFALL = 0.15;

/** Whether the target was further than `tolerance` from the shot's point, beyond its samples' noise or the shell's. */
export function predictionFault(
  { time: due, point }: Solution,
  samples: Sample<Vec3>[],
  tolerance: number,
  noise: number,
): Diagnosis | undefined {
  const away = ({ time }: Sample): number => Math.abs(time - due);
  const knots: Sample<Vec3>[] = [];
  // The nearest three, but not so close together that their noise is magnified.
  for (const sample of samples.toSorted((a, b) => away(a) - away(b)))
    if (knots.length < 3 && knots.every(({ time }) => Math.abs(time - sample.time) >= away(sample) / 4))
      knots.push(sample);
  const isSpanned = samples[0]?.time <= due && due <= samples[samples.length - 1].time;
  if (!(isSpanned || (knots.length > 1 && away(knots[0]) <= SHORTFALL * due)))
    return unknown(
      `The shell flew as planned, but the target has too few samples near ${rounded(due, 3)} s, when it was due.`,
    );
  const { gap, gain } = gapFromCurve(knots, { time: due, position: point });
  if (gap <= tolerance + 3 * gain * Math.max(noise, noiseOf(samples))) return undefined;
  return {
    cause: "prediction",
    message: `The shell flew as planned, but after ${rounded(due, 3)} s the target was ${rounded(gap, 3)} from shot.point. Check the velocity that the gunner is given, or try another predictor or a faster shell.`,
    fix: {},
  };
}
