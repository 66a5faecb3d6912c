import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";

/** Why a gunner is not firing, in words for the screen. */
export const HOLD_REASONS = {
  "no-target": "No enemy in range",
  unreachable: "The shell cannot reach the target",
  "inside-barrel": "The target is inside the barrel's length",
  "no-convergence": "The solver found no steady answer",
  "too-long": "The flight would outlast the shell",
  elevation: "The barrel cannot elevate that far",
  "barrel-blocked": "The barrel is against cover",
  "arc-blocked": "Ground or cover blocks the arc",
  "ally-in-way": "An ally will be in the way",
  "wreck-in-way": "A wreck is in the way",
  reacting: "Reacting to a new target",
  laying: "Turning the turret",
  reloading: "Reloading",
  "no-ammo": "Out of ammunition",
  "cease-fire": "Time is up",
} as const;

export type HoldReason = keyof typeof HOLD_REASONS;

/** Where one predictor expects the target when the shell arrives. */
export type Candidate = {
  predictor: string;
  point: Vec3;
  /** Its recent fraction of imaginary shots that hit, 0 to 1; null until one has landed. */
  score: number | null;
  chosen: boolean;
};

/** One possible outcome that a predictor weighed; `weight` is 0 to 1, relative to the heaviest. */
export type Mark = { point: Vec3; weight: number };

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
};
