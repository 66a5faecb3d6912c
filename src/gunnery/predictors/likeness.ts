import { wrapAngle } from "../../math/scalar.ts";
import { Field, type History, SAMPLE_SECONDS } from "./history.ts";

/** How unlike the present a past sample is, as a squared distance in which 1 is a just noticeable difference. */
export type Unlikeness = (history: History, sample: number) => number;

/** The squared difference in a field between then and now, in units of `noticeable`. */
function differs(history: History, sample: number, field: number, noticeable: number): number {
  const difference = (history.at(sample, field) - history.at(history.latest, field)) / noticeable;
  return difference * difference;
}

/** The same, for how much a field grew over the preceding samples. */
function grewDifferently(history: History, sample: number, field: number, lag: number, noticeable: number): number {
  const then = history.at(sample, field) - history.at(sample - lag, field);
  const now = history.at(history.latest, field) - history.at(history.latest - lag, field);
  return ((then - now) * (then - now)) / (noticeable * noticeable);
}

function motion(history: History, sample: number): number {
  return (
    differs(history, sample, Field.speed, 0.8) +
    differs(history, sample, Field.turnRate, 0.15) +
    differs(history, sample, Field.acceleration, 3)
  );
}

/** Compares the driving and turning done over each of some spans of seconds, as far as the past sample has them. */
function leadUp(...spans: number[]): Unlikeness {
  const lags = spans.map((seconds) => Math.round(seconds / SAMPLE_SECONDS));
  return (history, sample) => {
    let sum = 0;
    for (const lag of lags) {
      if (sample - lag < history.oldest) return sum + 0.5;
      sum += grewDifferently(history, sample, Field.odometer, lag, 2 + lag * 0.01);
      sum += grewDifferently(history, sample, Field.heading, lag, 0.15 + lag * 0.001);
    }
    return sum;
  };
}

const lastMoments = leadUp(1, 2.5);
const lastHalfMinute = leadUp(1, 2.5, 5, 9, 15, 24);

/** No one sense of "a moment like this" suits every route, so `learned` keeps score of several. */
export const LIKENESSES: Unlikeness[] = [
  // The same point in a manoeuvre, anywhere: it carries one corner of a route over to the next.
  (history, sample) => differs(history, sample, Field.steadyFor, 0.4) + lastMoments(history, sample),
  // The same run of manoeuvres, anywhere: it tells the legs of a drifting pattern apart.
  lastHalfMinute,
  // The same place and direction: it knows where a fixed route turns, however long the leg.
  (history, sample) => {
    const apart = differs(history, sample, Field.x, 2.5) + differs(history, sample, Field.z, 2.5);
    if (apart > TOO_UNLIKE) return apart;
    const turned = wrapAngle(history.at(sample, Field.heading) - history.at(history.latest, Field.heading)) / 0.2;
    return (
      apart +
      turned * turned +
      (Math.abs(history.at(sample, Field.speed)) < 1 ? differs(history, sample, Field.steadyFor, 0.4) : 0)
    );
  },
];

const TOO_UNLIKE = 12;
const MOST_NEIGHBOURS = 6;
/** Samples this close together are one pass through a moment, not two pieces of evidence. */
const SAME_PASS = 12;
/** Unlikeness added for each sample of age, so that newer habits win a tie. */
const STALENESS = 0.0003;

export type Neighbour = { sample: number; unlikeness: number };

/** The past moments most like the present, nearest first, among those followed by `horizon` seconds of history. */
export function findNeighbours(history: History, unlike: Unlikeness, horizon: number): Neighbour[] {
  const passes: Neighbour[] = [];
  let pass: Neighbour | undefined;
  // The oldest few may be overwritten while a replay of them is still in use.
  const first = history.oldest > 0 ? history.oldest + SAME_PASS : 1;
  const last = history.latest - Math.ceil(horizon / SAMPLE_SECONDS) - 1;
  for (let sample = first; sample <= last; sample++) {
    let unlikeness = motion(history, sample);
    if (unlikeness > TOO_UNLIKE) continue;
    unlikeness += unlike(history, sample) + (history.latest - sample) * STALENESS;
    if (unlikeness > TOO_UNLIKE) continue;
    if (!pass || sample - pass.sample > SAME_PASS) {
      pass = { sample, unlikeness };
      passes.push(pass);
    } else if (unlikeness < pass.unlikeness) {
      pass.sample = sample;
      pass.unlikeness = unlikeness;
    }
  }
  return passes.sort((a, b) => a.unlikeness - b.unlikeness).slice(0, MOST_NEIGHBOURS);
}
