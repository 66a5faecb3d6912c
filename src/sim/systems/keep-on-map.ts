import { clamp } from "../../math/scalar.ts";
import type { Vec3 } from "../../math/vec3.ts";
import { type Place, spotOf } from "../place.ts";

/** A hull that is pushed past the map's edge is brought back at this rate (1/s), and at most this speed (m/s). */
const RETURN = { rate: 8, most: 3 };

/** Changes `velocity` so that a hull stops at the edge. One that was placed beyond it is not moved, but goes no further. */
export function keepOnMap(velocity: Vec3, position: Vec3, edge: number, placed: Place): void {
  const limit = (metres: number, speed: number, start: number): number => {
    if (Math.abs(metres) <= edge) return speed;
    const outward = Math.sign(metres);
    const beyond = Math.abs(metres) - Math.max(edge + 0.25, outward * start);
    return outward * Math.min(outward * speed, -clamp(beyond * RETURN.rate, 0, RETURN.most));
  };
  const { x, z } = spotOf(placed);
  velocity.x = limit(position.x, velocity.x, x);
  velocity.z = limit(position.z, velocity.z, z);
}
