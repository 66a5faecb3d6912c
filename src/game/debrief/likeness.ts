import type { Flight } from "../../replay/replay-frames.ts";
import { shellAt } from "../../replay/shots.ts";
import { LEAST_SHOTS, type Trial } from "./predictability.ts";

/** From the simplest. Not `auto`, which is each of these in turn. */
const STYLES = ["direct", "linear", "turn", "learned"] as const;
export type Style = (typeof STYLES)[number];

/**
 * Of a player's `shots` at tanks, the `telling` ones are those that the predictors would not all have aimed alike.
 * `matches` counts those of them that were nearest to each predictor's aim, or as near as makes no difference.
 * `like` is the predictor that the aim was most like, or two that the shots cannot tell apart, or none.
 */
export type Likeness = { shots: number; telling: number; matches: Record<Style, number>; like: Style[] };

/** Metres across the line of fire: between aims that differ, between two that are as good, and to one that is near at all. */
const ACROSS = { differs: 5, same: 1.5, near: 6 };
/** The standard deviations by which one predictor must lead another, in a sign test on the shots that only one matches. */
const CLEAR_LEAD = 2;

/**
 * Metres to the right of the shell at which each predictor aimed. The sight snaps the range to the target's path, so
 * only the bearing is the player's.
 */
function offsetsOf(flight: Flight, { guesses }: Trial): number[] {
  const { start, time } = flight.launch.shot;
  const end = shellAt(flight, time);
  const [x, z] = [end.x - start.x, end.z - start.z];
  return STYLES.map((style) => {
    const { point } = guesses[style];
    return ((point.x - end.x) * z - (point.z - end.z) * x) / Math.hypot(x, z);
  });
}

function verdictOf(matched: Style[][], matches: Likeness["matches"]): Style[] {
  const best = STYLES.reduce((most, style) => (matches[style] > matches[most] ? style : most));
  if (matched.length < LEAST_SHOTS || matches[best] < matched.length / 2) return [];
  const only = (one: Style, other: Style): number =>
    matched.filter((styles) => styles.includes(one) && !styles.includes(other)).length;
  const alike = STYLES.filter((style) => {
    const [wins, losses] = [only(best, style), only(style, best)];
    return wins === losses || wins - losses < CLEAR_LEAD * Math.sqrt(wins + losses);
  });
  // A learner copies whichever plain predictor is right, so it is named only when it stands alone.
  const plain = alike.length > 1 ? alike.filter((style) => style !== "learned") : alike;
  return plain.length <= 2 ? plain : [];
}

/** How a player aimed, from the trials of their own shots. */
export function likenessOf(trials: Trial[]): Likeness {
  const matched = trials.flatMap((trial) => {
    const offsets = trial.real ? offsetsOf(trial.real.flight, trial) : [];
    if (Math.max(...offsets) - Math.min(...offsets) < ACROSS.differs) return [];
    const allowed = Math.min(ACROSS.near, Math.min(...offsets.map(Math.abs)) + ACROSS.same);
    return [STYLES.filter((_, index) => Math.abs(offsets[index]) <= allowed)];
  });
  const counts = STYLES.map((style) => [style, matched.filter((styles) => styles.includes(style)).length]);
  const matches = Object.fromEntries(counts);
  return { shots: trials.length, telling: matched.length, matches, like: verdictOf(matched, matches) };
}
