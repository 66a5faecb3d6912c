import type { Weapon } from "./weapon.ts";

/** It need only pass near a flyer. In the player's hands it flies 1–1.5 s, so that a drone must still be led. */
export const flak: Weapon = {
  look: "flak",
  gunner: { solver: "drag", speed: 120, reload: 1.5, damage: 30, maxRange: 250 },
  player: { speed: 70, reload: 1, damage: 34, maxRange: 140 },
  knock: 2,
  splash: { radius: 6, fraction: 1 },
  fuse: 3,
  onArmour: 0.2,
};
