import type { Quat } from "../math/quat.ts";
import type { Shape } from "../math/shape.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Forecaster } from "../tracking/forecaster.ts";
import type { Track } from "../tracking/track.ts";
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

/**
 * All that one gunner may know. There is no way from here to a route, a driver or the future. `Unit` is whatever the
 * game tells its units apart by.
 */
export interface Battlefield<Unit> {
  /** Seconds. */
  readonly time: number;
  /** Metres: no two units are further apart than this along x or z. */
  readonly extent: number;
  /** m/s, and metres: no unit is faster, or larger. */
  readonly topSpeed: number;
  readonly largestRadius: number;
  /** What grounded targets stand on, and what no target leaves. */
  readonly ground: Ground | undefined;
  readonly bounds: Bounds | undefined;
  /** The shells that this gunner's team has in the air. */
  readonly incoming: IncomingDamage<Unit>;

  readMount(out: MountMotion): void;
  /** The height that no unit reaches above, if it comes to this spot within `seconds`. */
  topAt(x: number, z: number, seconds: number): number;
  /** Fills `found` with every unit within `reach` of a point along x and z, and perhaps others. */
  near(x: number, z: number, reach: number, found: Unit[]): Unit[];
  /** The gunner's own unit, and any that has left the field, are "none". */
  side(unit: Unit): "enemy" | "ally" | "wreck" | "none";
  position(unit: Unit, out: Vec3): Vec3;
  velocity(unit: Unit, out: Vec3): Vec3;
  rotation(unit: Unit, out: Quat): Quat;
  shape(unit: Unit): Shape;
  /** Infinity where it is unknown, or cannot be harmed. */
  health(unit: Unit): number;
  /** How an ally or a wreck is moving now. It is good until the next call. */
  motionOf(unit: Unit): Track;
  /** An enemy as the gunner's sensors last saw it. Reading it changes nothing. */
  tracker(unit: Unit): Tracker;
  /** The gunner's predictor for an enemy, with a track that is up to date. */
  forecaster(unit: Unit): Forecaster;
  /** The fraction of a straight path that a shell flies before ground or cover stops it; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number;
}
