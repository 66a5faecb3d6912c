import { subtract, type Vec3 } from "../../math/vec3.ts";
import { positionAt } from "../flight/trajectory.ts";
import type { Solution } from "../shot.ts";
import type { DiagnosedShot, Diagnosis } from "./diagnosis.ts";
import { rounded } from "./figures.ts";
import { type Hypothesis, hypothesesFor } from "./hypotheses.ts";
import { leastSquares } from "./least-squares.ts";
import { gapFromCurve, type Sample } from "./samples.ts";

// These three are fractions of the flight's length, so that any unit serves.
/** An error that is not worth a parameter. The engines' presets are well within it. */
const NEGLIGIBLE = 0.0003;
/** What a cause may leave unexplained, beyond noise. */
const LEFT_OVER = 0.001;
/** A flight is not called sound if its samples could hide a miss of this size. */
const HIDDEN = 0.01;
/** Variances of noise that each parameter must explain. Noise alone does so about once in ten thousand flights. */
const EVIDENCE = 8;
/** Seconds: half a tick at 50 Hz, by which a sample's time may be off in a sound game. */
const CLOCK_ERROR = 0.01;

export const unknown = (message: string): Diagnosis => ({ cause: "unknown", message, fix: {} });

/** Each sample's offset from the shot as changed. A late shell waits at its start. */
function offsetsFrom(shot: Solution, changes: Partial<Solution>, samples: Sample<Vec3>[]): Sample<Vec3>[] {
  const flown = { ...shot, delay: 0, ...changes };
  return samples.map(({ time, position }) => {
    const expected = positionAt(flown, Math.max(0, time - flown.delay));
    return { time, position: subtract(expected, position, expected) };
  });
}

/** The mean square of the part of `offsets` that does not carry over from one to the next, and so is noise. */
function roughnessOf(offsets: Sample<Vec3>[]): number {
  let sum = 0;
  for (let index = 1; index < offsets.length - 1; index++) {
    const { gap, gain } = gapFromCurve([offsets[index - 1], offsets[index + 1]], offsets[index]);
    sum += (gap * gap) / (gain * gain);
  }
  return sum / (offsets.length - 2);
}

/** Fits every hypothesis, and takes the one that explains most for its number of parameters. `noise` is a distance. */
export function flightFault(
  shot: DiagnosedShot,
  samples: Sample<Vec3>[],
  reach: number,
): { fault?: Diagnosis; noise: number } {
  const count = samples.length;
  const planned: Hypothesis = { cause: "none", parameters: [], changes: () => ({}), explain: () => ["", {}] };
  const fits = [planned, ...hypothesesFor(shot, reach, samples[count >> 1])].map((hypothesis) => ({
    ...hypothesis,
    ...leastSquares(hypothesis.parameters, (values) =>
      offsetsFrom(shot, hypothesis.changes(values), samples).flatMap(({ position: { x, y, z } }) => [x, y, z]),
    ),
  }));
  const axes = samples.every(({ position }) => position.z === samples[0].position.z) ? 2 : 3;
  const variance = Math.min(...fits.map(({ squares, values }) => squares / (axes * count - values.length)));
  // Few samples say little of their own noise. This follows Student's t.
  const widening = 1 + 5 / (axes * count - 1);
  const doubt = variance * widening * widening * widening;
  const slack = count * square(NEGLIGIBLE * reach);
  const costOf = ({ squares, values: { length } }: (typeof fits)[number]): number =>
    squares + length * slack + (length && (length + 1) * EVIDENCE * doubt);
  const [best, ...rest] = fits.sort((a, b) => costOf(a) - costOf(b));
  const noise = Math.sqrt(best.squares / count);

  // A bend between a few samples looks like noise, so the fewer they are, the less noise is believed.
  const roughness = roughnessOf(offsetsFrom(shot, best.changes(best.values), samples));
  const allowed = Math.min((2 + 100 / square(count)) * roughness, square(Math.min(0.02, 0.001 * count) * reach));
  if (!(square(noise) <= allowed + square(LEFT_OVER * reach))) {
    const message = `No single cause fits: the samples stay about ${rounded(noise, 3)} from the best. Look for two faults at once, drag, steering or an early bounce.`;
    return { fault: unknown(message), noise };
  }
  if (best.cause === "none" || (best.cause === "delay" && best.values[0] <= CLOCK_ERROR)) {
    // An error in acceleration grows with the square of the time.
    const hidden = 3 * Math.sqrt(doubt / count) * Math.max(1, square(shot.time / samples[count - 1].time));
    if (hidden <= HIDDEN * reach) return { noise };
    const message = `Too few samples: these ${count} could hide a miss of ${rounded(hidden, 3)}. Sample more of the flight.`;
    return { fault: unknown(message), noise };
  }
  const rival = rest.find(({ cause }) => cause !== best.cause && cause !== "none");
  if (rival && costOf(rival) - costOf(best) < (EVIDENCE / 2) * doubt + slack / 100) {
    const [first, second] = [best, rival].map(({ cause }) => (cause === "unknown" ? "direction" : cause));
    const message = `Too few samples to tell ${first} from ${second}. Sample more of the flight, or a shot at another angle.`;
    return { fault: unknown(message), noise };
  }
  const [message, fix] = best.explain(best.values);
  return { fault: { cause: best.cause, message, fix }, noise };
}

function square(value: number): number {
  return value * value;
}
