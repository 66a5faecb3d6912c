import * as z from "zod";
import type { Spot } from "./navigation/geometry.ts";

export const coordinate = z.number().min(-1e6).max(1e6);

/** A position or a waypoint as a scenario gives it: [x, z] on the ground, and [x, y, z] in the air. */
export const place = z.tuple([coordinate, coordinate, coordinate.optional()]);
export type Place = z.output<typeof place>;

/** Seen from above. */
export function spotOf(given: Place): Spot {
  return { x: given[0], z: given[2] ?? given[1] };
}

/** Its y, if it is in the air. */
export function heightOf(given: Place): number | undefined {
  return given[2] === undefined ? undefined : given[1];
}

/** The place over a spot that is on the ground, or at the same height, as `like` is. */
export function placeAt({ x, z }: Spot, like: Place): Place {
  return like[2] === undefined ? [x, z] : [x, like[1], z];
}
