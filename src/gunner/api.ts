import type { VectorLike } from "../ballistics/options.ts";
import type { Solution } from "../ballistics/shot.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { HoldReason } from "./hold.ts";
import type { GunnerOptions } from "./options.ts";
import type { GunnerFrame, TargetState, World } from "./squad/frame.ts";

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
};

export type SquadShot<Id = unknown> = FiredShot<Id> & { gunner: Gunner };

/** What a gunner made of one frame. It is the caller's to keep. */
export type Aim<Id = unknown> = {
  /** Degrees: where the barrel is now, in the mount's frame. */
  yaw: number;
  elevation: number;
  /** With `plane: "xy"`: the same as `yaw`, which then runs from +x towards +y. */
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
