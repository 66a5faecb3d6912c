import { TANK } from "../../protocol/rules.ts";

export const SOLVERS = ["compensated", "exact"] as const;

/** The target and the gun, which are the same for every predictor and speed. */
export type Setup = {
  /** The target's width, height and length, in metres. */
  size: [number, number, number];
  /** Metres from the gun to the target, as each shot is fired. */
  distance: number;
  /** Seconds between shots. */
  reload: number;
  solver: (typeof SOLVERS)[number];
  /** m/s². */
  gravity: number;
};

export const DEFAULT_SETUP: Setup = {
  size: [TANK.width, TANK.height, TANK.length],
  distance: 100,
  reload: 1,
  solver: "compensated",
  gravity: 9.81,
};

/** The least and the most that each number may be. */
export const LIMITS = {
  size: [0.001, 1000],
  distance: [0.01, 50_000],
  reload: [0.05, 3600],
  gravity: [0, 100],
  speed: [0.01, 100_000],
  hitRate: [1, 99],
} as const;

export const MOST_SPEEDS = 50;

/** m/s, for a gun 100 m away. */
const USUAL_SPEEDS = [40, 60, 80, 120, 160];

/** They grow with the root of the distance, as the speed does that a shell needs to get there. */
export function defaultSpeeds(distance: number): number[] {
  return USUAL_SPEEDS.map((speed) => Number((speed * Math.sqrt(distance / 100)).toPrecision(2)));
}
