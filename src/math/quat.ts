import { atan2, cos, sin } from "./elementary.ts";
import { set, type Vec3 } from "./vec3.ts";

/** A rotation, as a unit quaternion. */
export type Quat = { x: number; y: number; z: number; w: number };

export function quat(): Quat {
  return { x: 0, y: 0, z: 0, w: 1 };
}

function turn(out: Vec3, q: Quat, w: number, v: Vec3): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return set(out, v.x + w * x + q.y * z - q.z * y, v.y + w * y + q.z * x - q.x * z, v.z + w * z + q.x * y - q.y * x);
}

/** From the rotated body's frame to the world's. */
export function rotate(out: Vec3, q: Quat, v: Vec3): Vec3 {
  return turn(out, q, q.w, v);
}

/** From the world's frame to the rotated body's. */
export function unrotate(out: Vec3, q: Quat, v: Vec3): Vec3 {
  return turn(out, q, -q.w, v);
}

/** Where the body's +z points, seen from above: 0 is +z and π/2 is +x. */
export function headingOf(q: Quat): number {
  return atan2(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x * q.x + q.y * q.y));
}

/** Turns a body to `heading`, then tilts it the shortest way until its +y is the unit vector `up`. */
export function standing(heading: number, up: Vec3): Quat {
  const s = sin(heading / 2);
  const c = cos(heading / 2);
  const w = Math.sqrt((1 + up.y) / 2);
  const x = up.z / (2 * w);
  const z = -up.x / (2 * w);
  return { x: x * c - z * s, y: w * s, z: z * c + x * s, w: w * c };
}
