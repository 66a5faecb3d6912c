import { clamp } from "./scalar.ts";
import { length, lerp, set, type Vec3, vec3 } from "./vec3.ts";

// A box here is centred on the origin, with its edges along the axes, and `half` is its reach along each.

const AXES = ["x", "y", "z"] as const;

/** The fraction of the way along a segment at which it is first inside the box, or −1 if it never is. */
export function entryIntoBox(from: Vec3, to: Vec3, half: Vec3): number {
  let enter = 0;
  let leave = 1;
  for (const axis of AXES) {
    const start = from[axis];
    const run = to[axis] - start;
    if (run === 0) {
      if (Math.abs(start) > half[axis]) return -1;
      continue;
    }
    const slack = Math.abs(half[axis] / run);
    enter = Math.max(enter, -start / run - slack);
    leave = Math.min(leave, -start / run + slack);
  }
  return enter <= leave ? enter : -1;
}

export function nearestInBox(out: Vec3, point: Vec3, half: Vec3): Vec3 {
  return set(out, clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y), clamp(point.z, -half.z, half.z));
}

/** The fraction of the way along a segment at which it is nearest the origin. */
function nearestFraction(from: Vec3, to: Vec3): number {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  return clamp(-(from.x * x + from.y * y + from.z * z) / (x * x + y * y + z * z) || 0, 0, 1);
}

/** The distance from a spot to a segment between two [x, z], seen from above. */
export function levelDistanceToSegment(x: number, z: number, from: number[], to: number[]): number {
  const start = vec3(from[0] - x, 0, from[1] - z);
  const end = vec3(to[0] - x, 0, to[1] - z);
  return length(lerp(start, start, end, nearestFraction(start, end)));
}
