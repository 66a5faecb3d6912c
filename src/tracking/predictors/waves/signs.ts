import type { Prior } from "../../regression.ts";
import { TRAITS } from "./situation.ts";
import { TILT_COUNT } from "./tilts.ts";
import { FLAWS } from "./wave-log.ts";

/**
 * Each guess at an escape has a row of signs, whose parts start at these columns. A guess from a past wave has a 1, and then
 * its gaps in each trait and its flaws, negated. The course has only its own part. Every other guess has a place and tilts.
 */
export const NEIGHBOUR = 0;
export const RECENT = NEIGHBOUR + 1 + TRAITS.length + FLAWS.length;
export const COURSE = RECENT + 1 + TRAITS.length + 2;
export const PLACE = COURSE + 3;
export const TILT = PLACE + 5;
export const SIGNS = TILT + TILT_COUNT;

const within = (spread: number, weights: number[]): Prior[] => weights.map((weight) => [weight, spread]);

/** Each sign's weight before anything is learned, for a target that learns. docs/dodgers.md says what they were fitted on. */
export const learnerPriors = (): Prior[] => [
  ...within(1, [2.7]), // A like moment:
  ...within(0.3, [2, 1.5, 1.2, 1.5, 0.4, 0.1, 0.9, 1.1, 0.1, 0.7, 0.2, 0.1, 0.1, 0.5, 0.4, 1.1]), // its traits,
  ...within(0.3, [1, 0.4, 0.5, 0.3, 0.7]), // and its flaws.
  ...within(1, [1]), // A recent shell's moment:
  ...within(0.3, [0.7, 0.9, 0.3, 1, 0.2, 0, 0.5, 0.2, 0.1, 0.5, 0, 0.1, 0.1, 0.5, 0.3, 0.3]), // its traits,
  ...within(0.3, [0.1, 0.6]), // its age, and whether it hit.
  ...within(1, [-1.9, 2.6, 3]), // The course, the log odds of its hits, and how few waves are logged.
  ...within(1, [0.4, -0.6, 0.7, -0.8, -1.2]), // The guess factor, squared, times the pace, too far back, and out of the arena.
  ...within(1.5, [-0.9, 0.1, -0.4, 0, -0.5, -0.7, -1.2]), // The tilts.
];

/** The same for a target with fixed habits, for which every wave is as good as another and only like moments matter. */
export const habitPriors = (): Prior[] => [
  ...within(1, [5]),
  ...within(0.2, [1.9, 1.6, 1.3, 1.5, 0.4, 0.5, 0.9, 1.1, 0.2, 1.4, 0.8, 0.1, 0.1, 0.2, 0.1, 0.1]),
  ...within(0.2, [0, 0, 0, 0.2, 0.7]),
  ...within(0, [-9, ...Array(COURSE - RECENT - 1).fill(0)]),
  ...within(1, [-1.9, 2.6, 3]),
  ...within(0.4, [0.1, 0, 0.2, -0.5, -1]),
  ...within(0, Array(TILT_COUNT).fill(0)),
];
