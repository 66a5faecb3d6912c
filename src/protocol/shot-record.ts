import type { Solution } from "../ballistics/index.ts";
import type { Arc, UnpoweredSolverName } from "../ballistics/options.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Impact } from "./impact.ts";

export const CAUSES = ["prediction", "laying", "dispersion", "flight"] as const;
export type Cause = (typeof CAUSES)[number];

/** A record's `predictor` when a person aimed the shot. */
export const BY_HAND = "the player";

/** Metres from the hull's centre, square to the shell's path as the target sees it, and looking along that path. */
export type Offset = { right: number; high: number };

/** All that the solver was given but the target. */
export type SolverCall = {
  solver: UnpoweredSolverName;
  origin: Vec3;
  inheritedVelocity: Vec3;
  barrelLength: number;
  speed: number;
  maxApex: number;
  time: number;
  gravity: number;
  drag: number;
  wind: Vec3;
  integratorStep: number;
  arc: Arc;
};

/** One gunner's shot from the sighting to the end. It comes once the shell has ended and its planned time is up. */
export type ShotRecord = {
  kind: "record";
  /** When it was solved, and when the shell ended. */
  tick: number;
  endTick: number;
  predictor: string;
  /** The target as the sensor gave it, and the reading's age in seconds. */
  seen: { position: Vec3; velocity: Vec3; age: number };
  /** The hull's centre at equal times from the solve to the intercept: as predicted, and as it came about. */
  predicted: Vec3[];
  actual: Vec3[];
  /** Given when the forecast was a straight line, and was solved in closed form. */
  steadyVelocity: Vec3 | null;
  call: SolverCall;
  plan: Solution;
  flown: Vec3[];
  impact: Impact;
  /** Metres from the target's centre to the shell's end, in the hull's frame: +z is ahead and +x to its right. */
  fall: Vec3;
  /** These add up to where the shell passed the hull's centre. */
  split: Record<Cause, Offset>;
};

export function isHit({ impact }: ShotRecord): boolean {
  return impact.target < 0 ? impact.struck === "shell" : impact.miss === null;
}

export function totalOffset({ split }: ShotRecord): Offset {
  const sum = (axis: keyof Offset): number => CAUSES.reduce((total, cause) => total + split[cause][axis], 0);
  return { right: sum("right"), high: sum("high") };
}

/** The part that did most to carry the shell the way it went, or "blocked" if something stopped it well short. */
export function mainCause(record: ShotRecord): Cause | "blocked" {
  const { impact, plan, split } = record;
  const isStopped = impact.struck !== "nothing" && impact.struck !== "ground" && impact.struck !== "air";
  if (isStopped && impact.flightTime < plan.time) return "blocked";
  const { right, high } = totalOffset(record);
  // A shell this near the centre (m) would have hit, had it arrived.
  if (Math.abs(right) < 1 && Math.abs(high) < 1 && impact.flightTime < plan.time) return "blocked";
  const pull = (cause: Cause): number => split[cause].right * right + split[cause].high * high;
  return CAUSES.reduce((most, cause) => (pull(cause) > pull(most) ? cause : most));
}

/** Records that the page keeps of one run: the latest. */
export const MOST_RECORDS = 1000;
