import type { Solution } from "../ballistics/index.ts";
import type { HoldReason } from "../gunner/hold.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Candidate, Mark } from "../tracking/predictors/predictor.ts";

/** What a gunner means to do at one tick. */
export type Plan = {
  tank: number;
  /** A tank's index, or −1. */
  target: number;
  predictor: string;
  solver: string;
  /** Null on the tick that it fires. */
  hold: HoldReason | null;
  /** The arc that it would fire, even one that is blocked; null where the solver has none. */
  shot: Solution | null;
  /** Where the arc is blocked, if it is. */
  blockedAt: Vec3 | null;
  /** m/s: the gun's setting. */
  nominalSpeed: number;
  /** m/s: how fast this shot leaves, relative to the gun. */
  muzzleSpeed: number;
  /** 0 just after a shot, 1 when loaded. */
  loaded: number;
  /** The hull's centre as predicted, from now until the intercept. */
  path: Vec3[];
  /** One for each predictor that `auto` weighs; empty for the others. */
  candidates: Candidate[];
  marks: Mark[];
  /** What a predictor drew. */
  lines: Vec3[][];
  /** 0 to 1: how well a predictor that learns has been doing. Null for one that does not. */
  confidence: number | null;
  /** 0 to 1: the chance that the shot hits directly. Null where there is no shot. */
  hitChance: number | null;
};

/** Whether a reason to hold fire is part of every shot, and so not worth pointing out. */
export function isRoutine(hold: HoldReason | null): boolean {
  return [null, "reloading", "turning", "tracking", "reacting", "cease-fire"].includes(hold);
}
