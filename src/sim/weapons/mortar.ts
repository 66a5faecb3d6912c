import type { Weapon } from "./weapon.ts";

/** A heavier fall gives it a lob that clears ridges and still lands within 4 s. */
export const mortar: Weapon = {
  look: "mortar",
  gunner: { solver: "timed", time: 3.7, gravityFactor: 2.6, reload: 6, damage: 26, minRange: 25, maxRange: 160 },
  player: { time: 3.2, gravityFactor: 3.4, reload: 3.6, damage: 50 },
  knock: 5,
  splash: { radius: 8, fraction: 0.9 },
  crater: { radius: 6.5, depth: 1.1 },
  ignoresAir: true,
};
