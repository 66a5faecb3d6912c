import type { Shape } from "../../math/shape.ts";
import type { Vec3 } from "../../math/vec3.ts";
import { barriersOf, type Cover } from "../state/cover.ts";
import { rectAround, touchesSegment } from "./geometry.ts";

/** `top` is the height of the highest ground or obstacle. */
type Scenery = { readonly top: number; groundAt(x: number, z: number): number };

/** Seconds that a flyer looks ahead, and the places in them at which it reads the ground. */
const LOOK_AHEAD = 3;
const GROUND_READINGS = 8;
/** Metres that it keeps under its belly, and the fraction of its radius that a lean may dip a corner by. */
const CLEARANCE = 0.3;
const DIP = 0.3;
/** Metres above everything from which it need not look, even in a dive. */
const WELL_ABOVE = 20;

/** The least y at which a flyer clears the ground and the cover that it will soon pass over. It goes under a bridge. */
export function lowestFlight(
  scenery: Scenery,
  cover: Cover,
  position: Vec3,
  velocity: Vec3,
  { half, radius }: Shape,
): number {
  const room = half.y + DIP * radius + CLEARANCE;
  if (position.y > scenery.top + room + WELL_ABOVE) return scenery.top + room;
  const ahead = { x: position.x + velocity.x * LOOK_AHEAD, z: position.z + velocity.z * LOOK_AHEAD };
  let highest = -Infinity;
  for (let reading = 0; reading <= GROUND_READINGS; reading++) {
    const seconds = (LOOK_AHEAD * reading) / GROUND_READINGS;
    highest = Math.max(highest, scenery.groundAt(position.x + velocity.x * seconds, position.z + velocity.z * seconds));
  }
  for (const { center, size } of barriersOf(cover)) {
    const top = center.y + size.y / 2;
    if (top <= highest || top - size.y > position.y + room) continue;
    if (touchesSegment(rectAround(center, size.x / 2 + radius, size.z / 2 + radius), position, ahead)) highest = top;
  }
  return highest + room;
}
