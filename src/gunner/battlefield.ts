import type { Path } from "../ballistics/options.ts";
import type { Quat } from "../math/quat.ts";
import type { Shape } from "../math/shape.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Forecaster } from "../tracking/forecaster.ts";
import type { Tracker } from "../tracking/tracker.ts";
import type { IncomingDamage } from "./squad/incoming-damage.ts";

/** What carries a gun. */
export type MountMotion = {
  readonly pivot: Vec3;
  readonly rotation: Quat;
  /** m/s, which its shells inherit. */
  readonly velocity: Vec3;
  /** Degrees a second at which it is turning, towards a greater yaw. */
  turnRate: number;
  /** The body that the gun's own blast could hurt. */
  readonly centre: Vec3;
  shape: Shape;
};

/** A box with its edges along the world's axes. */
export type Bounds = { readonly min: Vec3; readonly max: Vec3 };

export type Ground = { readonly isLevel: boolean; groundAt(x: number, z: number): number };

/** What a gunner reads of a target's tracker. */
export type Tracked = Pick<Tracker, "track" | "hasVelocity" | "isSteady" | "isInDoubt" | "joltTime"> & {
  readonly jolts: Pick<Tracker["jolts"], "state" | "slide">;
};

/** What comes before a gunner's own `priority`: it takes the most urgent target that it can hit. */
export const Urgency = { hopeless: -2, harmless: -1, usual: 0, threat: 1, focus: 2 } as const;

/** All that one gunner may know. A unit is a number, and which number it has decides nothing. */
export interface Battlefield {
  /** Seconds. */
  readonly time: number;
  /** Metres: no two units are further apart than this along x or z. It may be Infinity. */
  readonly extent: number;
  /** m/s, and metres: no unit is faster, or larger. */
  readonly topSpeed: number;
  readonly largestRadius: number;
  /** What grounded targets stand on, and what no target leaves. */
  readonly ground: Ground | undefined;
  readonly bounds: Bounds | undefined;
  /** The shells that this gunner's team has in the air. */
  readonly incoming: IncomingDamage;

  /** Whether anything but its target could stop a shell, and whether any enemy is more than usually urgent. */
  readonly isCluttered: boolean;
  readonly hasUrgent: boolean;

  readMount(out: MountMotion): void;
  /** The height that no ally or wreck reaches above, if it comes to this spot within `seconds`. */
  topAt(x: number, z: number, seconds: number): number;
  /** Fills `found` with every such unit within `reach` of a point as seen from above, and perhaps others. */
  near(x: number, z: number, reach: number, found: number[], wanted: "enemies" | "bystanders"): number[];
  /** The gunner's own unit, and any that has left the field, are "none". */
  side(unit: number): "enemy" | "ally" | "wreck" | "none";
  urgency(unit: number): number;
  /** A missile is an enemy that any hit destroys. It is met within range, and is fired at even in a cease-fire. */
  isMissile(unit: number): boolean;
  /** Settles a tie between units at one place, whatever the order of a game's list. */
  tieBreak(unit: number): number;
  position(unit: number, out: Vec3): Vec3;
  velocity(unit: number, out: Vec3): Vec3;
  rotation(unit: number, out: Quat): Quat;
  shape(unit: number): Shape;
  /** Infinity where it is unknown, or cannot be harmed. */
  health(unit: number): number;
  /** A cheap guess at where a unit will be, with no tracking. */
  positionAfter(unit: number, seconds: number, out: Vec3): Vec3;
  /** Where an ally or a wreck will be, if it goes on as it is going. */
  courseOf(unit: number): Path;
  /** Metres, seen from above: the most by which that differs from `positionAfter` within `seconds`. It is much quicker to tell. */
  swerveOf?(unit: number, seconds: number): number;
  /** Whether an enemy, whose centre is this high above the ground, will keep to that height. */
  isGrounded(unit: number, height: number): boolean;
  /** An enemy as the gunner's sensors last saw it. Reading it changes nothing. */
  tracker(unit: number): Tracked;
  /** The same, brought up to date. */
  observe(unit: number): Tracked;
  /** The gunner's predictor for an enemy, with a track that is up to date. */
  forecaster(unit: number): Forecaster;
  /** For an overlay: a forecaster that is about as fresh, and that is got without any tracker knowing. */
  watchedForecaster(unit: number): Forecaster;
  /** The fraction of a straight path that a shell flies before ground or cover stops it; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number;
}
