import type { Integration, SolverName, VectorLike } from "../ballistics/options.ts";
import type { Solution } from "../ballistics/shot.ts";
import type { Solver } from "../ballistics/solvers/registry.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { ModelFactory } from "../tracking/predictors/model.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import type { PredictorName } from "../tracking/predictors/registry.ts";
import type { Checks, PriorityName, Tactics } from "./config.ts";
import type { HoldReason } from "./hold.ts";
import type { GunnerFrame, MountPose, TargetState, World } from "./squad/frame.ts";

/** A built-in predictor as a value, from `deflection/lean`. */
export type BuiltInPredictor = { readonly createModel: ModelFactory };

/** Only `speed` or `time` is required. Units are metres, seconds and degrees. */
export type GunnerOptions<Target = TargetState> = Partial<
  Omit<Tactics, "checks" | "priority" | "muzzles" | "isFlat"> & Integration & MountPose
> & {
  /** For a top-down game: no gravity, one `aim.angle` from +x towards +y, and scatter that stays in the plane. */
  plane?: "xy";
  /** Offsets in the barrel's frame (x right, y up, z forward), fired in turn. Each converges on the aim. */
  muzzles?: readonly VectorLike[];
  /** Degrees: where the barrel starts. */
  yaw?: number;
  elevation?: number;
  /** Of the enemies that it can hit, it takes the highest. A function gets your own object. By default, the soonest hit. */
  priority?: PriorityName | ((target: Target) => number);
  /** The id of a target to prefer to all others, or null. */
  focus?: unknown;
  /** Whether to aim without firing. */
  holdFire?: boolean;
  /** Seconds until its first shell is loaded. */
  readyAfter?: number;
  /**
   * m/s. By default it is nominal: lift is added to it, so 20 leaves at 53 for a target 200 m away. It is the speed at the
   * muzzle with the exact, drag and rocket solvers. Infinity is a beam.
   */
  speed?: number;
  /** Seconds of flight, in place of a `speed`. */
  time?: number;
  /** "linear" by default. It may be a predictor module's default export. */
  predictor?: PredictorName | BuiltInPredictor | PredictorFactory;
  /** By default "compensated", unless `arc`, `maxApex`, `time`, `drag` or `thrust` implies another. */
  solver?: SolverName | Solver;
  /** m/s²: a magnitude along −y, or a vector. 9.81 by default. */
  gravity?: number | VectorLike;
  /** How many times that gravity the shells fall with. */
  gravityFactor?: number;
  /** From the pivot to the muzzle. */
  barrelLength?: number;
  /** Metres above the arc's higher end. Each shell must then fall with its own shot's `gravity`. */
  maxApex?: number;
  /** 1/m. */
  drag?: number;
  /** m/s. It acts through `drag`. */
  wind?: VectorLike;
  /** m/s² along the barrel's direction at launch. */
  thrust?: number;
  /** An intercept at a smaller y is passed over. */
  minHeight?: number;
  /** The box that targets never leave, so that no forecast does. A side may be at infinity. */
  bounds?: { min: VectorLike; max: VectorLike };
  /** The standard deviation of each reading, in metres and m/s, and the seconds by which readings are late. */
  sensorNoise?: number;
  sensorDelay?: number;
  checks?: Partial<Checks>;
  /** A whole number that picks the gunner's random errors. By default, where it stands and its turn in its squad do. */
  seed?: number;
  /** Gunners in one squad share what they learn, and know of each other's shells. It runs those that have a `position`. */
  squad?: Squad;
};

/** A solution, and the chance from 0 to 1 that it hits the target directly if nothing is in its way. */
export type PlannedShot = Solution & {
  hitChance: number;
  /** The unit vector along which it leaves the gun. */
  direction: Vec3;
};

/** A shot as it leaves the barrel: spawn a shell at `start` with `velocity`. `point` and `time` are as planned. */
export type FiredShot<Id = unknown> = PlannedShot & {
  target: Id;
  /** Seconds ago that it left, which is 0 unless the gun is faster than the frame rate. */
  age: number;
  /** For `diagnose`, if it is not 0. A moving gun's shot also has its `inheritedVelocity`. */
  barrelLength?: number;
};

export type SquadShot<Id = unknown> = FiredShot<Id> & { gunner: Gunner };

/** What a gunner made of one frame. It is the caller's to keep. */
export type Aim<Id = unknown> = {
  /** Degrees: where the barrel is now, in the mount's frame. */
  yaw: number;
  elevation: number;
  /** The same as `yaw`, which with `plane: "xy"` runs from +x towards +y. */
  angle: number;
  /** This frame's shots, and the first of them. */
  shots: readonly FiredShot<Id>[];
  fire: FiredShot<Id> | null;
  /** Why it is not firing; null when it is. */
  hold: HoldReason | null;
  target: Id | null;
  /** The shot that it would fire now, even one that is blocked. */
  plan: PlannedShot | null;
  /** Where that shot is blocked, if it is. */
  blockedAt: Vec3 | null;
  /** 0 just after a shot, 1 when loaded. */
  loaded: number;
  /** From 0, as a wind-up starts, to 1 as its shell leaves. It is 0 at other times. */
  windUp: number;
};

export type Gunner = {
  /** For a gunner that has a list of its own. Call it once a frame, with the seconds since the last. */
  update<Id>(dt: number, frame: GunnerFrame<Id>): Aim<Id>;
  /** What it made of the latest frame. */
  readonly aim: Aim;
  /** A gunner that was given none has a squad of its own. */
  readonly squad: Squad;
  /** Changes any options, and keeps the turret, the reload and what was learned. One that is `undefined` is unset. */
  configure<Target = TargetState>(changes: GunnerOptions<Target>): void;
  /** Takes it out of its squad for good. */
  dispose(): void;
};

/** Gunners that share one view of the world, all that they learn, and a record of the damage already on its way. */
export type Squad = {
  /**
   * Call it once a frame. It runs every gunner that was given a `position`, and gives their shots. With no `world`, it only
   * moves the clock on, for gunners that are then updated one by one.
   */
  update<Id>(dt: number, world?: World<Id>): SquadShot<Id>[];
  /** Drops all that is known of a unit, as when a pooled object is used again. */
  forget(id: unknown): void;
  /** Says that `offset` has been taken from every position in the game, as when a floating origin moves. */
  shiftOrigin(offset: VectorLike): void;
  /** How many targets and allies it remembers. */
  readonly tracked: number;
};
