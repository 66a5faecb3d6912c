import type { Path } from "../../ballistics/options.ts";
import { clamp } from "../../math/scalar.ts";
import { addScaled, distance, distanceSquared, dot, lerp, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { type History, SAMPLE_SECONDS } from "./history.ts";

// A target on a fixed route passes the same places at the same intervals on every lap. This finds the last lap by
// positions alone, to a fraction of a sample, which is what it takes to hit a small target just after a sharp corner.

/** The samples before the present at which the two laps are compared: back to 24 s. */
const LAGS = [0, 2, 5, 9, 14, 20, 28, 38, 50, 65, 85, 110, 140, 180, 240];
const FEWEST_LAGS = 3;
/** The laps may differ by this many metres on average, and by what the target covers in this many seconds. */
const TOLERANCE = { metres: 0.1, seconds: 0.02 };
/** Added to a lap's cost, which is 1 at the tolerance, for each lag that reaches back before the history began. */
const UNCHECKED_LAG = 0.1;
/** A cost so low that no older lap is worth looking for. */
const GOOD_ENOUGH = 0.02;
/** A cost low enough for the last lap to be kept. */
const SETTLED_COST = 0.3;

const present = /* @__PURE__ */ LAGS.map(() => vec3());
const from = /* @__PURE__ */ vec3();
const step = /* @__PURE__ */ vec3();
const error = /* @__PURE__ */ vec3();
const stepBefore = /* @__PURE__ */ vec3();
const stepAfter = /* @__PURE__ */ vec3();

/**
 * The sample, with its fraction, at which the target last did just what it has done up to the newest. The lap before
 * took about `period` samples, if there was one, and the whole history is searched only if that no longer fits.
 */
export function findLap(history: History, horizon: number, period: number | undefined): number | undefined {
  const [first, last] = history.replayable(horizon);
  const expected = Math.floor(history.latest - (period ?? 0));
  const usual =
    period && searchLaps(history, Math.max(first, expected - 1), Math.min(last, expected + 2), SETTLED_COST);
  return usual || searchLaps(history, first, last, Infinity);
}

function searchLaps(history: History, first: number, last: number, mostCost: number): number | undefined {
  const { latest, oldest, topSpeed, noise } = history;
  const tolerance = TOLERANCE.metres * history.track.scale + TOLERANCE.seconds * topSpeed + noise;
  const reach = topSpeed * SAMPLE_SECONDS + 2 * tolerance;
  for (const [index, lag] of LAGS.entries()) history.position(Math.max(latest - lag, oldest), present[index]);
  let best: number | undefined;
  let leastCost = mostCost;
  for (let sample = last - 1; sample >= first && leastCost > GOOD_ENOUGH; sample--) {
    const away = distance(present[0], history.position(sample, from)) - reach;
    if (away > 0) {
      // No sample before it can be within reach either, until the target has had time to come so far.
      sample -= Math.floor(away / (history.longestStep + tolerance));
      continue;
    }
    // Least squares for the fraction of the next step by which the whole lap is best shifted.
    let errors = 0;
    let mixed = 0;
    let steps = 0;
    let lags = 0;
    for (; lags < LAGS.length && sample - LAGS[lags] >= oldest; lags++) {
      history.position(sample - LAGS[lags], from);
      if (distanceSquared(present[lags], from) > reach * reach) break;
      subtract(error, present[lags], from);
      subtract(step, history.position(sample - LAGS[lags] + 1, step), from);
      errors += dot(error, error);
      mixed += dot(error, step);
      steps += dot(step, step);
    }
    const strayed = lags < LAGS.length && sample - LAGS[lags] >= oldest;
    // A target that has only stood still has no lap.
    if (strayed || lags < FEWEST_LAGS || steps < tolerance * tolerance) continue;
    const fraction = clamp(mixed / steps, 0, 1);
    const misfit = (errors - fraction * (2 * mixed - fraction * steps)) / (lags * tolerance * tolerance);
    const cost = misfit + UNCHECKED_LAG * (LAGS.length - lags);
    if (misfit < 1 && cost < leastCost) [best, leastCost] = [sample + fraction, cost];
  }
  return best;
}

/** The position between two samples. It bends where the steps on either side would meet, so a corner is not cut. */
function positionBetween(history: History, sample: number, newest: number, out: Vec3): Vec3 {
  const before = Math.min(Math.floor(sample), newest - 1);
  const fraction = sample - before;
  history.position(before, from);
  history.position(before + 1, out);
  if (before + 2 > newest) return lerp(out, from, out, fraction);
  subtract(step, out, from);
  subtract(stepBefore, from, history.position(before - 1, stepBefore));
  subtract(stepAfter, history.position(before + 2, stepAfter), out);
  const turn = subtract(stepBefore, stepBefore, stepAfter);
  const corner = clamp(dot(subtract(error, step, stepAfter), turn) / dot(turn, turn) || 0, 0, 1);
  const bend = fraction < corner ? fraction * (1 - corner) : corner * (1 - fraction);
  return addScaled(out, addScaled(out, from, step, fraction), turn, bend);
}

/** What the target did from that point of its last lap on. Past the present, the lap starts over. */
export function replayLap(history: History, sample: number): Path {
  const { latest, age, track } = history;
  const period = latest - sample;
  const ground = track.grounded ? track.position.y : 0;
  return (time, out) => {
    positionBetween(history, sample + ((age + time / SAMPLE_SECONDS) % period), latest, out).y += ground;
    return out;
  };
}
