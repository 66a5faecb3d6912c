import { length, vec3 } from "../math/vec3.ts";
import { type Place, spotOf } from "../sim/place.ts";
import type { TankSettings } from "../sim/settings.ts";

type Refuse = (message: string, ...path: PropertyKey[]) => void;

/** Finds where a tank's size, flight, position and route do not go together, or with a map that reaches `edge` metres each way. */
export function checkBody(
  { position, size, flying, driver, player }: TankSettings,
  edge: number,
  refuse: Refuse,
): void {
  const isOffMap = (x: number, z: number): boolean => Math.abs(x) > edge || Math.abs(z) > edge;
  const offMap = `is off the map, which reaches ${edge} m each way; raise world.terrain.size or move the tank`;
  const isMisshapen = (place: Place): boolean => place.length !== (flying ? 3 : 2);
  const misshapen = flying
    ? "must be [x, y, z], since the tank is flying"
    : 'must be [x, z], with 2 entries, not 3; for a height, give the tank "flying": true';

  const { x, z } = spotOf(position);
  if (isMisshapen(position) && driver?.kind !== "recording") refuse(misshapen, "position");
  else if (isOffMap(x, z)) refuse(offMap, "position");
  if (length(vec3(...size)) > 2 * edge) refuse(`is too large for a map of ${2 * edge} m`, "size");
  if (flying && player) refuse("cannot go with a player, who drives on the ground", "flying");
  if (driver?.kind === "recording") {
    const stray = driver.samples.findIndex((sample) => isOffMap(sample[1], sample[3]));
    if (stray >= 0) refuse(offMap, "driver", "samples", stray);
  } else if (driver && "waypoints" in driver) {
    const odd = driver.waypoints.findIndex(isMisshapen);
    if (odd >= 0) refuse(misshapen, "driver", "waypoints", odd);
  }
}
