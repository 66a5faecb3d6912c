import { distance, length, type Vec3 } from "../math/vec3.ts";
import type { Miss } from "../protocol/events.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { Box, Scene, TankInfo } from "../protocol/scene.ts";
import type { Sight } from "../protocol/status.ts";

export const SIGHT_FAULTS: Record<NonNullable<Sight["fault"]>, string> = {
  blocked: "Blocked",
  "out-of-range": "Out of range",
  "too-close": "Too close",
  "no-lock": "No lock",
};

/** Metres from a box within which an arc that stops has met it. */
const TOUCHING = 0.6;

/** Says what stops the player's arc at a point, and whether it can be shot down. */
export function blockedBy({ sections, obstacles, tanks }: Scene, snapshot: InterpolatedFrame, point: Vec3): string {
  const touches = ({ center, size }: Box): boolean =>
    (["x", "y", "z"] as const).every((axis) => Math.abs(point[axis] - center[axis]) < size[axis] / 2 + TOUCHING);
  if (sections.some((box, section) => snapshot.frame.sections[section] > 0 && touches(box)))
    return "Blocked by cover that can break";
  if (obstacles.some((box) => box.health === undefined && touches(box))) return "Blocked by cover";
  const tank = snapshot
    .presentTanks()
    .find((tank) => distance(snapshot.tankPosition(tank), point) < length(tanks[tank].size) / 2 + 2 * TOUCHING);
  if (tank === undefined) return "Blocked by the ground";
  return snapshot.health(tank) > 0 ? "Blocked by a tank" : "Blocked by a wreck";
}

/** What a tank is, where that is more than its gun. */
function roleOf({
  predictor,
  weapons,
  hauls,
  flying,
  intercepts,
  yawLimits,
  spots,
  sentry,
  ace,
  covers,
}: TankInfo): string {
  if (intercepts) return "point defence";
  if (sentry) return "sentry";
  if (spots > 0) return "spotter";
  if (flying) return "drone";
  if (ace) return "ace";
  if (yawLimits) return "casemate";
  if (covers) return "battery";
  if (!predictor) return hauls ? "carrier" : "target";
  return weapons[0].name === "cannon" ? "" : weapons[0].name;
}

/** As on its plate. How point defence aims is nothing to the player, so that is left out. */
export function nameOf(tank: TankInfo): string {
  // Only a player has weapons and no gunner.
  if (!tank.predictor && tank.weapons.length > 0) return tank.name ?? "Player";
  const role = roleOf(tank);
  if (tank.predictor && !tank.intercepts) return `${tank.predictor.toUpperCase()} ${role}`.trim();
  return role[0].toUpperCase() + role.slice(1);
}

/** Briefings tell the player to destroy spotters, so their own must not be taken for one. */
export function friendsName(tank: TankInfo): string {
  return tank.spots > 0 && !tank.name ? `Your ${tank.flying ? "drone" : "spotter"}` : nameOf(tank);
}

/** A miss as a gunner would call it: by the lead if the target moved and that was the larger error, else by the range. */
export function callMiss({ distance, shell, hull }: Miss, gun: Vec3, heading: number, speed: number): string {
  const [x, z] = [shell.x - hull.x, shell.z - hull.z];
  const range = Math.hypot(hull.x - gun.x, hull.z - gun.z);
  // A shell that passed over the hull was long.
  const long = (x * (hull.x - gun.x) + z * (hull.z - gun.z)) / range + Math.max(0, shell.y - hull.y);
  const right = (x * (hull.z - gun.z) - z * (hull.x - gun.x)) / range;
  const ahead = (x * Math.sin(heading) + z * Math.cos(heading)) * Math.sign(speed);
  const byLead = Math.abs(speed) > 1 && Math.abs(ahead) > 0.6 * Math.hypot(long, right);
  const byRange = Math.abs(long) > Math.abs(right) ? (long > 0 ? "long" : "short") : right > 0 ? "right" : "left";
  return `${Math.max(1, Math.round(distance))} m ${byLead ? (ahead > 0 ? "ahead" : "behind") : byRange}`;
}
