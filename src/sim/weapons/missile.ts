import { solveTimed } from "../../ballistics/index.ts";
import { length, scale, subtract, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { HAVOK_SUBSTEP } from "../physics/havok.ts";
import type { Weapon } from "./weapon.ts";

/** m/s². It follows a change of pace or a gentle curve; a tank in a hard turn pulls three times as much. */
const AGILITY = 5;
/** Seconds before arrival at which the motor burns out, and the missile can no longer steer. */
const COAST = 0.9;

const target = { position: vec3(), velocity: vec3() };

/** Flies low and keeps re-aiming to arrive on time, so cover stops it and a late, hard turn beats it. */
export const missile: Weapon = {
  look: "missile",
  gunner: { solver: "apex", maxApex: 4, speed: 30, reload: 8, damage: 35, ammo: 3, minRange: 30, maxRange: 150 },
  player: { reload: 2.5, damage: 70, ammo: 2 },
  knock: 5,
  splash: { radius: 3, fraction: 0.3 },
  ignoresAir: true,
  guide(shell, motion) {
    const time = shell.plan.time - shell.age * TICK;
    if (time < COAST || shell.target < 0 || !motion.isAlive(shell.target)) return undefined;
    motion.position(shell.target, target.position);
    motion.velocity(shell.target, target.velocity).y = 0;
    const shot = solveTimed({
      origin: shell.position,
      target,
      time,
      gravity: shell.gravity,
      integratorStep: HAVOK_SUBSTEP,
    });
    if (!shot.ok) return undefined;
    const change = subtract(shot.velocity, shot.velocity, shell.velocity);
    return scale(change, change, Math.min(1, (AGILITY * TICK) / (length(change) || 1)));
  },
};
