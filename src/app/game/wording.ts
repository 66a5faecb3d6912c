import type { Vec3 } from "../../math/vec3.ts";
import type { Miss } from "../../protocol/events.ts";
import type { TankInfo, WeaponLook } from "../../protocol/scene.ts";
import type { Sight } from "../../protocol/status.ts";

/** How each kind of gunner aims, and what beats it. */
export const AIMS: Record<string, { expects: string; counter: string }> = {
  direct: { expects: "to stay where you were", counter: "Keep moving." },
  linear: { expects: "to hold your course and speed", counter: "Turn after it fires." },
  turn: { expects: "to carry on just as you were", counter: "Break your rhythm: reverse your turn, or brake." },
  learned: { expects: "to do what you did before", counter: "Never repeat yourself." },
  auto: { expects: "to keep to your habits", counter: "Never repeat yourself." },
};

export const WEAPON_ADVICE: Partial<Record<WeaponLook, string>> = {
  mortar: "Drive out of the red ring.",
  autocannon: "It is too fast to dodge. Stay beyond 75 m, or behind cover.",
  missile: "Turn hard in its last second, or get behind cover.",
};

export const SIGHT_FAULTS: Record<NonNullable<Sight["fault"]>, string> = {
  blocked: "Blocked",
  "out-of-range": "Out of range",
  "too-close": "Too close",
  "no-lock": "No lock",
};

export function nameOf({ predictor, weapons, hauls }: TankInfo): string {
  if (!predictor) return hauls ? "Carrier" : "Target";
  return weapons[0].name === "cannon" ? predictor.toUpperCase() : `${predictor.toUpperCase()} ${weapons[0].name}`;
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
