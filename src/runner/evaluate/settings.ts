import { InputError } from "../../io/error.ts";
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
  /** With "compensated" a speed is nominal, and the shell leaves faster. With "exact" it is the speed at the muzzle. */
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

const MOST_SPEEDS = 50;

/** Reads a list of speeds, in which from:to:step stands for a range. */
export function readSpeeds(text: string): number[] {
  const [least, most] = LIMITS.speed;
  const speeds = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .flatMap((word) => {
      const parts = word.split(":").map(Number);
      const [from, to = from, step = 1] = parts;
      if (!parts.every((part) => part >= least && part <= most))
        throw new InputError(`Each speed must be a number from ${least} to ${most}.`);
      if ((parts.length !== 1 && parts.length !== 3) || to < from)
        throw new InputError("A range is from:to:step, as in 40:160:20.");
      const count = Math.min(MOST_SPEEDS + 1, Math.floor((to - from) / step + 1e-9) + 1);
      return Array.from({ length: count }, (_, index) => Number((from + index * step).toPrecision(12)));
    });
  if (speeds.length === 0 || speeds.length > MOST_SPEEDS)
    throw new InputError(`It must list from 1 to ${MOST_SPEEDS} speeds.`);
  return [...new Set(speeds)];
}

/** m/s, for a gun 100 m away. */
const USUAL_SPEEDS = [40, 60, 80, 120, 160];

/** They grow with the root of the distance, as the speed does that a shell needs to get there. */
export function defaultSpeeds(distance: number): number[] {
  return USUAL_SPEEDS.map((speed) => Number((speed * Math.sqrt(distance / 100)).toPrecision(2)));
}
