import { solveTimed } from "../../ballistics/index.ts";
import { addScaled, length, scale, subtract, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { HAVOK_SUBSTEP } from "../physics/havok.ts";
import type { Weapon } from "./weapon.ts";

/** m/s². It follows a change of pace or a gentle curve; a tank in a hard turn pulls three times as much. */
const AGILITY = 5;
/** Seconds before arrival at which the motor burns out, and the missile can no longer steer. */
const COAST = 0.9;

const target = { position: vec3() };
const velocity = vec3();

/** Flies low and keeps re-aiming to arrive on time, so cover stops it and a late, hard turn beats it. */
export const missile: Weapon = {
  look: "missile",
  gunner: { solver: "apex", maxApex: 4, speed: 30, reload: 8, damage: 35, ammo: 3, minRange: 30, maxRange: 150 },
  player: { reload: 2.5, damage: 70, ammo: 2 },
  knock: 5,
  splash: { radius: 3, fraction: 0.3 },
  ignoresAir: true,
  guide(shell, motion, ground) {
    const time = shell.plan.time - shell.age * TICK;
    if (time < COAST || shell.target < 0 || !motion.isAlive(shell.target)) return undefined;
    const { position } = target;
    motion.position(shell.target, position);
    const rideHeight = position.y - ground.groundAt(position.x, position.z);
    addScaled(position, position, motion.velocity(shell.target, velocity), time);
    position.y = ground.groundAt(position.x, position.z) + rideHeight;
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
