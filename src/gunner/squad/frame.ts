import type { Path, VectorLike } from "../../ballistics/options.ts";
import { reject } from "../../ballistics/validate.ts";
import type { Quat } from "../../math/quat.ts";
import { box, type Shape, sphere } from "../../math/shape.ts";
import { copy, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { isUsable, readUsable } from "../../tracking/input.ts";
import type { Space } from "./space.ts";

/** A sphere's radius, or a box's full extent along its own x, y and z. */
export type Extent = { radius?: number; size?: VectorLike | readonly number[] };

/** A target or an ally, as it is now. With neither `radius` nor `size`, its radius is 1. */
export type UnitState<Id = unknown> = Extent & {
  /** Anything that is the same from frame to frame, and differs between units. */
  id: Id;
  /** Its centre. */
  position: VectorLike;
  /** Left out, it is estimated from the positions. */
  velocity?: VectorLike;
  /** Seconds since its `position` was true, as for a network's snapshot. */
  age?: number;
  /** A box's unit quaternion. */
  rotation?: Quat;
  /** A target is left alone at 0, or once enough is on its way from gunners that were given their `damage`. */
  health?: number;
};

/** An enemy. It may be your game's own object, with any other fields. */
export type TargetState<Id = unknown> = UnitState<Id> & {
  /** Where it will be in so many seconds, if the game knows. Nothing is then tracked or learned. */
  path?: Path<VectorLike>;
  /** m/s², for one that is thrown or falling. */
  acceleration?: VectorLike;
};

/** What all the gunners of a squad are told in one frame. */
export type World<Id = unknown> = {
  targets: Iterable<TargetState<Id>>;
  allies?: Iterable<UnitState>;
  /** Whether cover lies between two points. */
  blocked?(from: Vec3, to: Vec3): boolean;
  /** The ground's y. It stops shells, no forecast goes under it, and a target that is on it stays on it. */
  groundHeight?(x: number, z: number): number;
};

/** Where a gun stands. */
export type MountPose = {
  /** The pivot of the barrel. */
  position: VectorLike;
  /** The unit quaternion of whatever carries the turret. */
  rotation?: Quat;
  /** m/s. Shells inherit it. */
  velocity?: VectorLike;
};

/** What a gunner is told in one frame. `radius` or `size` is that of its own body, which its blast must not reach. */
export type GunnerFrame<Id = unknown> = World<Id> & MountPose & Extent;

const listed = /* @__PURE__ */ vec3();
const axis = /* @__PURE__ */ vec3();
const fullSize = /* @__PURE__ */ vec3();

/** The shape that is given, or `last` if that is the same. Nothing if one of its numbers is unusable. */
export function readShape({ radius, size }: Extent, last: Shape, name: string, space: Space): Shape | undefined {
  if (size !== undefined) {
    const given = Array.isArray(size) ? set(listed, size[0], size[1], size[2] ?? 0) : (size as VectorLike);
    const full = readUsable(fullSize, given, `${name}size`);
    if (full && Math.min(full.x, full.y, full.z) < 0)
      reject(`${name}size`, "0 or more along each axis", JSON.stringify(size));
    // A flat box is given a height, so that shells in the plane meet it.
    if (full && space.isFlat) space.vectorIn(full).y = Math.min(full.x, full.z);
    const { isSphere, half } = last;
    return (
      full && (!isSphere && full.x === 2 * half.x && full.y === 2 * half.y && full.z === 2 * half.z ? last : box(full))
    );
  }
  if (radius === undefined || (last.isSphere && radius === last.radius)) return last;
  if (typeof radius !== "number" || radius < 0) reject(`${name}radius`, "a number, 0 or more", radius);
  return isUsable(radius) ? sphere(radius) : undefined;
}

/** Copies a rotation at unit length, unless it is unusable. */
export function readRotation(out: Quat, given: Quat, name: string, space: Space): Quat | undefined {
  const { w } = given;
  if (typeof w !== "number") reject(`${name}rotation`, "a quaternion { x, y, z, w }", `a value with no w`);
  space.axisIn(copy(axis, given));
  const { x, y, z } = axis;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return isUsable(size) && size > 0
    ? Object.assign(out, { x: x / size, y: y / size, z: z / size, w: w / size })
    : undefined;
}
