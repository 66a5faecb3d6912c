import { type Quat, rotate, unrotate } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import type { Shape } from "../../math/shape.ts";
import { length, scale, set, type Vec3, vec3 } from "../../math/vec3.ts";

/** How far towards the target's edge an aim point lies. Its very bottom would be hidden by the ground. */
const TO_EDGE = 0.92;
const TO_BOTTOM = 0.65;

/** As [right, up, away], seen from the gun: the top, the sides, their top corners, the far top, and the bottom. */
const DIRECTIONS = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [1, 1, 0],
  [-1, 1, 0],
  [0, 1, 1],
  [0, -1, 0],
];

/** The parts of a target that may show when its centre does not, as offsets from the centre. `line` leads to it. */
export function aimPoints({ isSphere, half, radius }: Shape, rotation: Quat, line: Vec3): Vec3[] {
  const level = norm(line.x, line.z);
  const [awayX, awayZ] = level > 0 ? [line.x / level, line.z / level] : [0, 1];
  // A face that is nearly square to the direction is aimed at in its middle, not at a corner.
  const side = (part: number): number => (Math.abs(part) < 0.3 ? 0 : Math.sign(part));
  return DIRECTIONS.map(([right, up, away]) => {
    const point = vec3(right * awayZ + away * awayX, up, away * awayZ - right * awayX);
    const reach = up < 0 ? TO_BOTTOM : TO_EDGE;
    if (isSphere) return scale(point, point, (reach * radius) / length(point));
    const { x, y, z } = unrotate(point, rotation, point);
    set(point, side(x) * half.x, side(y) * half.y, side(z) * half.z);
    return rotate(point, rotation, scale(point, point, reach));
  });
}
