import { InputError } from "../../io/error.ts";
import { levelDistanceToSegment } from "../../math/box.ts";
import { cos, sin } from "../../math/elementary.ts";
import { norm, toRadians } from "../../math/scalar.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { spotOf } from "../../sim/place.ts";
import type { TankSettings } from "../../sim/settings.ts";
import type { Spot } from "../endless/field.ts";
import { crowds, groundFault, radiusOf } from "../sentries/placement.ts";

/** Degrees from the leader's nose, in the order tried: abreast, then behind, then ahead. */
const BEARINGS = [90, -90, 120, -120, 150, -150, 180, 60, -60, 30, -30, 0];
/** In the tank's own radii: how far from the leader each ring of places is. */
const RINGS = [3.6, 5, 7.2, 10, 14, 20];
/** Metres left clear round a start, so that it can drive off. */
const ROOM = 1.5;

/** The lines that a tank on the ground means to drive. */
function laneOf({ position, driver, flying }: TankSettings): Spot[] {
  if (flying || !driver || !("waypoints" in driver)) return [];
  const loop = driver.kind === "patrol" ? driver.waypoints.slice(0, 1) : [];
  return [position, ...driver.waypoints, ...loop].map(spotOf).map(({ x, z }) => [x, z]);
}

/** The nearest clear place for another tank like `leader`: on its side of any wall or water, and in no lane, if it can be. */
export function startBeside({ world, tanks }: Scenario, leader: TankSettings): Spot {
  const { x, z } = spotOf(leader.position);
  const radius = radiusOf(leader);
  const places = RINGS.flatMap((ring) =>
    BEARINGS.map((degrees): Spot => {
      const bearing = toRadians(leader.heading + degrees);
      return [x + ring * radius * sin(bearing), z + ring * radius * cos(bearing)];
    }),
  ).filter((spot) => !groundFault(world, radius + ROOM, spot) && !tanks.some((tank) => crowds(tank, radius, spot)));
  if (places.length === 0) throw new InputError("There is no clear ground near the player's start for another tank.");

  const isInSight = ([toX, toZ]: Spot): boolean => {
    const steps = Math.ceil((2 * norm(toX - x, toZ - z)) / radius);
    const fractions = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
    return !fractions.some((part) => groundFault(world, radius / 4, [x + part * (toX - x), z + part * (toZ - z)]));
  };
  const lanes = tanks.map(laneOf);
  const isInLane = (spot: Spot): boolean =>
    lanes.some((lane) =>
      lane.slice(1).some((to, from) => levelDistanceToSegment(...spot, lane[from], to) < 2 * radius),
    );
  return places.find((spot) => !isInLane(spot) && isInSight(spot)) ?? places.find(isInSight) ?? places[0];
}
