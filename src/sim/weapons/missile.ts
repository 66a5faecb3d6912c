import { solveTimed } from "../../ballistics/index.ts";
import { length, scale, subtract } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { SHELL_STEP } from "../physics/havok.ts";
import type { Weapon } from "./weapon.ts";

/** m/s². It follows a change of pace or a gentle curve; a tank in a hard turn pulls three times as much. */
const AGILITY = 5;
/** Seconds before arrival at which the motor burns out, and the missile can no longer steer. */
const COAST = 0.9;

/** Flies low and keeps re-aiming to arrive on time, so cover stops it and a late, hard turn beats it. */
export const missile: Weapon = {
  look: "missile",
  gunner: { solver: "apex", maxApex: 4, speed: 30, reload: 8, damage: 35, ammo: 3, minRange: 30, maxRange: 150 },
  player: { reload: 2.5, damage: 70, ammo: 2 },
  knock: 5,
  splash: { radius: 3, fraction: 0.3 },
  ignoresAir: true,
  guide({ position, velocity, gravity, timeLeft, meeting }) {
    if (timeLeft < COAST) return undefined;
    const target = { position: meeting };
    const shot = solveTimed({ origin: position, target, time: timeLeft, gravity, integratorStep: SHELL_STEP });
    if (!shot.ok) return undefined;
    const change = subtract(shot.velocity, shot.velocity, velocity);
    return scale(change, change, Math.min(1, (AGILITY * TICK) / (length(change) || 1)));
  },
};
