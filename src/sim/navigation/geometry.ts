import { cos, sin } from "../../math/elementary.ts";
import { clamp, norm } from "../../math/scalar.ts";
import type { Vec3 } from "../../math/vec3.ts";

/** A place on the map, seen from above. */
export type Spot = { x: number; z: number };

/** A rectangle on the map with its sides along the axes. Its boundary belongs to it. */
export type Rect = { minX: number; maxX: number; minZ: number; maxZ: number };

export function spotDistance(a: Spot, b: Spot): number {
  return norm(a.x - b.x, a.z - b.z);
}

/** Twice the signed area of a triangle. Its sign says which side of the line from `a` to `b` has `c`. */
export function cross(a: Spot, b: Spot, c: Spot): number {
  return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

export function rectAround({ x, z }: Spot, halfX: number, halfZ: number = halfX): Rect {
  return { minX: x - halfX, maxX: x + halfX, minZ: z - halfZ, maxZ: z + halfZ };
}

/** The bounds of a hull of full extent `size`, at a heading in radians. */
export function footprint(center: Spot, heading: number, size: Vec3): Rect {
  const [alongX, alongZ] = [Math.abs(sin(heading)) / 2, Math.abs(cos(heading)) / 2];
  return rectAround(center, alongX * size.z + alongZ * size.x, alongZ * size.z + alongX * size.x);
}

export function expandRect({ minX, maxX, minZ, maxZ }: Rect, margin: number): Rect {
  return { minX: minX - margin, maxX: maxX + margin, minZ: minZ - margin, maxZ: maxZ + margin };
}

export function contains(rect: Rect, { x, z }: Spot): boolean {
  return x >= rect.minX && x <= rect.maxX && z >= rect.minZ && z <= rect.maxZ;
}

export function covers(outer: Rect, inner: Rect): boolean {
  return outer.minX <= inner.minX && outer.maxX >= inner.maxX && outer.minZ <= inner.minZ && outer.maxZ >= inner.maxZ;
}

/** Whether two rectangles share more than a boundary. */
export function overlaps(a: Rect, b: Rect): boolean {
  return a.minX < b.maxX && a.maxX > b.minX && a.minZ < b.maxZ && a.maxZ > b.minZ;
}

export function touchesSegment({ minX, maxX, minZ, maxZ }: Rect, a: Spot, b: Spot): boolean {
  if (Math.max(a.x, b.x) < minX || Math.min(a.x, b.x) > maxX) return false;
  if (Math.max(a.z, b.z) < minZ || Math.min(a.z, b.z) > maxZ) return false;
  const runX = b.x - a.x;
  const runZ = b.z - a.z;
  const offset = runX * (minZ + maxZ - 2 * a.z) - runZ * (minX + maxX - 2 * a.x);
  return Math.abs(offset) <= Math.abs(runX) * (maxZ - minZ) + Math.abs(runZ) * (maxX - minX);
}

export function distanceToRect({ minX, maxX, minZ, maxZ }: Rect, { x, z }: Spot): number {
  return norm(x - clamp(x, minX, maxX), z - clamp(z, minZ, maxZ));
}

/** Metres by which routes stay off the boundary of blocked ground, so that rounding never decides a raycast. */
export const SKIN = 0.01;

/** The point of a rectangle that is nearest to a spot, just inside its boundary. */
export function nearestInside({ minX, maxX, minZ, maxZ }: Rect, { x, z }: Spot): Spot {
  const skinX = Math.min(SKIN, (maxX - minX) / 2);
  const skinZ = Math.min(SKIN, (maxZ - minZ) / 2);
  return { x: clamp(x, minX + skinX, maxX - skinX), z: clamp(z, minZ + skinZ, maxZ - skinZ) };
}
