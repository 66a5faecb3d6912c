import { wrapAngle } from "../../math/scalar.ts";
import { Field, type History, SAMPLE_SECONDS } from "./history.ts";

// Dissimilarity is a squared distance between a past sample and the present, in which 1 is a just noticeable difference.

/** No one measure of "a moment like this" suits every route, so `learned` keeps score of this many. */
export const SIMILARITY_MEASURES = 3;

const TOO_DISSIMILAR = 12;
const MOST_NEIGHBOURS = 6;
/** Samples this close together are one pass through a moment, not two pieces of evidence. */
const SAME_PASS = 12;
/** Dissimilarity added for each sample of age, so that newer habits win a tie. */
const STALENESS = 0.0003;
/** The spans, in samples, over which driving and turning are compared. The longest rule out most, so they go first. */
const LAGS = /* @__PURE__ */ [24, 15, 9, 5, 2.5, 1].map((seconds) => Math.round(seconds / SAMPLE_SECONDS));
/** Where in that list the last moments begin. */
const LAST_MOMENTS = 4;
/** Dissimilarity for a sample that is too early to have a whole lead-up. */
const NO_LEAD_UP = 0.5;

export type Neighbour = { sample: number; dissimilarity: number };

/** For each lag, the metres driven and the radians turned in the lead-up to the present. */
const driven = /* @__PURE__ */ new Float64Array(LAGS.length);
const turned = /* @__PURE__ */ new Float64Array(LAGS.length);

const square = (value: number): number => value * value;

/** `sum`, and how differently the target drove and turned before a sample. It gives up once that is too much. */
function addLeadUp(sum: number, history: History, sample: number, firstLag: number): number {
  const known = sample - history.oldest;
  const odometer = history.at(sample, Field.odometer);
  const heading = history.at(sample, Field.heading);
  let total = LAGS[firstLag] > known ? sum + NO_LEAD_UP : sum;
  for (let index = firstLag; index < LAGS.length && total <= TOO_DISSIMILAR; index++) {
    const lag = LAGS[index];
    if (lag > known) continue;
    total += square(
      (odometer - history.at(sample - lag, Field.odometer) - driven[index]) / ((2 + lag * 0.01) * history.track.scale),
    );
    total += square((heading - history.at(sample - lag, Field.heading) - turned[index]) / (0.15 + lag * 0.001));
  }
  return total;
}

/** Keeps the best sample of each pass. */
function offer(passes: Neighbour[], sample: number, dissimilarity: number): void {
  if (dissimilarity > TOO_DISSIMILAR) return;
  const pass = passes.length > 0 ? passes[passes.length - 1] : undefined;
  if (!pass || sample - pass.sample > SAME_PASS) passes.push({ sample, dissimilarity });
  else if (dissimilarity < pass.dissimilarity) {
    pass.sample = sample;
    pass.dissimilarity = dissimilarity;
  }
}

/**
 * For each measure of similarity, the past moments most like the present, nearest first, among those followed by `horizon` seconds
 * of history. All are found in one pass over it, since reading it is most of the cost.
 */
export function findNeighbours(history: History, horizon: number): Neighbour[][] {
  const { latest } = history;
  const perMetre = 1 / history.track.scale;
  const [x, y, z, heading, speed, climb, turnRate, acceleration, odometer, steadyFor] = history.newest();
  for (const [index, lag] of LAGS.entries()) {
    const then = Math.max(latest - lag, history.oldest);
    driven[index] = odometer - history.at(then, Field.odometer);
    turned[index] = heading - history.at(then, Field.heading);
  }
  // The same point in a manoeuvre, anywhere: it carries one corner of a route over to the next.
  const samePoint: Neighbour[] = [];
  // The same run of manoeuvres, anywhere: it tells the legs of a drifting pattern apart.
  const sameRun: Neighbour[] = [];
  // The same place and direction: it knows where a fixed route turns, however long the leg.
  const samePlace: Neighbour[] = [];
  const [first, last] = history.replayable(horizon);
  for (let sample = first; sample <= last; sample++) {
    const speedThen = history.at(sample, Field.speed);
    const motion =
      square((speedThen - speed) * (perMetre / 0.8)) +
      square((history.at(sample, Field.climb) - climb) * (perMetre / 0.8)) +
      square((history.at(sample, Field.turnRate) - turnRate) * (1 / 0.15)) +
      square((history.at(sample, Field.acceleration) - acceleration) * (perMetre / 3)) +
      (latest - sample) * STALENESS;
    if (motion > TOO_DISSIMILAR) continue;
    const timing = square((history.at(sample, Field.steadyFor) - steadyFor) * (1 / 0.4));
    if (motion + timing <= TOO_DISSIMILAR)
      offer(samePoint, sample, addLeadUp(motion + timing, history, sample, LAST_MOMENTS));
    offer(sameRun, sample, addLeadUp(motion, history, sample, 0));
    const apart =
      (square(history.at(sample, Field.x) - x) +
        square(history.at(sample, Field.y) - y) +
        square(history.at(sample, Field.z) - z)) *
      ((perMetre * perMetre) / 2.5 / 2.5);
    if (apart > TOO_DISSIMILAR) continue;
    const askew = square(wrapAngle(history.at(sample, Field.heading) - heading) / 0.2);
    offer(samePlace, sample, motion + apart + askew + (Math.abs(speedThen) * perMetre < 1 ? timing : 0));
  }
  return [samePoint, sameRun, samePlace].map((passes) =>
    passes.sort((a, b) => a.dissimilarity - b.dissimilarity).slice(0, MOST_NEIGHBOURS),
  );
}
