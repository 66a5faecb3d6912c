import { entryIntoBox, nearestInBox } from "./box.ts";
import { distance, dot, length, subtract, type Vec3, vec3 } from "./vec3.ts";

/** A box or a sphere about the origin, in metres. */
export type Shape = {
  readonly isSphere: boolean;
  /** Its reach from the centre along each of its own axes. */
  readonly half: Readonly<Vec3>;
  /** From the centre to its furthest point. */
  readonly radius: number;
};

export function sphere(radius: number): Shape {
  return { isSphere: true, half: vec3(radius, radius, radius), radius };
}

/** `size` is the full extent. */
export function box(size: Vec3): Shape {
  const half = vec3(size.x / 2, size.y / 2, size.z / 2);
  return { isSphere: false, half, radius: length(half) };
}

const scratch = /* @__PURE__ */ vec3();

/** The fraction of a segment at which it first comes within `margin` of the shape, or −1 if it never does. */
export function entryIntoShape(from: Vec3, to: Vec3, { isSphere, half, radius }: Shape, margin: number): number {
  if (!isSphere) {
    scratch.x = half.x + margin;
    scratch.y = half.y + margin;
    scratch.z = half.z + margin;
    return entryIntoBox(from, to, scratch);
  }
  const outside = dot(from, from) - (radius + margin) * (radius + margin);
  if (outside <= 0) return 0;
  const run = subtract(scratch, to, from);
  const closing = -dot(from, run);
  const fraction = outside / (closing + Math.sqrt(closing * closing - dot(run, run) * outside));
  return fraction >= 0 && fraction <= 1 ? fraction : -1;
}

/** Metres from a point to the shape's surface; 0 inside it. */
export function distanceToShape(point: Vec3, { isSphere, half, radius }: Shape): number {
  return isSphere ? Math.max(0, length(point) - radius) : distance(point, nearestInBox(scratch, point, half));
}
