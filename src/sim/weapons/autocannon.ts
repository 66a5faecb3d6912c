import type { Weapon } from "./weapon.ts";

export const autocannon: Weapon = {
  look: "autocannon",
  gunner: { solver: "drag", speed: 320, reload: 3.2, burst: 6, damage: 1.5, dispersion: 0.8, maxRange: 75 },
  player: { reload: 1.6, burst: 8, damage: 3.5, dispersion: 0.45, maxRange: 85 },
  knock: 0.3,
};
