import type { Weapon } from "./weapon.ts";

/** Slow enough to fly 2–3 s at 75–105 m, which is what gives a target time to spoil the aim. */
export const cannon: Weapon = {
  look: "cannon",
  gunner: { solver: "drag", speed: 39, reload: 3.5, damage: 18, maxRange: 135 },
  player: { speed: 44, reload: 1.7, damage: 34, maxRange: 150 },
  knock: 4,
  splash: { radius: 3, fraction: 0.4 },
};
