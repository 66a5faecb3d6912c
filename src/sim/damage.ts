import { nearestInBox } from "../math/box.ts";
import { distance, dot, length, lerp, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { SimEvent } from "../protocol/events.ts";
import { HULL_HALF, TANK } from "../protocol/rules.ts";
import type { Fleet } from "./fleet.ts";
import type { Shell } from "./shell.ts";

/** m/s that a step must take from a hull for that to be a crash. */
const CRASH = 2;
/** Health lost for each such m/s by the tank that is rammed, and the fraction of it that the rammer loses. */
const RAM_DAMAGE = 6;
const RAMMER_FRACTION = 0.25;

const local = vec3();
const onHull = vec3();
const away = vec3();
const nearby: number[] = [];

/** Turns hits, blasts and crashes into lost health and knock-back. */
export class Damage {
  constructor(
    private readonly fleet: Fleet,
    private readonly report: (event: SimEvent) => void,
  ) {}

  /** A shell's end at `point`: a direct hit on `struck`, unless that is −1, and its splash on the rest. */
  burst(shell: Shell, point: Vec3, struck: number): void {
    const { motion } = this.fleet;
    const { splash, knock } = shell.weapon;
    if (struck >= 0) this.hurt(struck, shell.damage, shell.shooter, shell.number, shell.velocity, knock);
    if (!splash) return;
    for (const tank of motion.near(point.x, point.z, splash.radius + TANK.radius, nearby)) {
      motion.toHullFrame(local, tank, point, "now");
      const fraction = splash.fraction * (1 - distance(local, nearestInBox(onHull, local, HULL_HALF)) / splash.radius);
      if (tank === struck || fraction <= 0) continue;
      this.hurt(
        tank,
        shell.damage * fraction,
        shell.shooter,
        shell.number,
        subtract(away, motion.position(tank, away), point),
        knock * fraction,
      );
    }
  }

  /** Havok has already shoved the hulls apart. Two enemies that touch, and were both jolted, have crashed. */
  settleCrashes(): void {
    const { motion, traction, identities } = this.fleet;
    const jolted = identities.order
      .filter(
        (index) =>
          motion.isAlive(index) && distance(motion.velocity(index, away), traction.driven(index, local)) > CRASH,
      )
      .map((index) => ({ index, driven: traction.driven(index, vec3()) }));
    for (const rammer of jolted) {
      for (const rammed of jolted) {
        if (motion.team(rammer.index) === motion.team(rammed.index)) continue;
        const [from, to] = [motion.position(rammer.index, vec3()), motion.position(rammed.index, vec3())];
        const gap = length(subtract(away, to, from));
        const [charge, counter] = [dot(rammer.driven, away) / gap, -dot(rammed.driven, away) / gap];
        if (
          gap > 2 * TANK.radius ||
          charge < counter ||
          (charge === counter && identities.ranks[rammer.index] > identities.ranks[rammed.index]) ||
          charge + counter < 2 * CRASH
        )
          continue;
        const damage = (RAM_DAMAGE * (charge + counter)) / 2;
        this.report({ kind: "crash", point: lerp(from, from, to, 0.5) });
        this.hurt(rammed.index, damage, rammer.index, -1, away, 0);
        this.hurt(rammer.index, damage * RAMMER_FRACTION, rammed.index, -1, away, 0);
      }
    }
  }

  private hurt(index: number, amount: number, by: number, shell: number, push: Vec3, knock: number): void {
    const tank = this.fleet.tanks[index];
    if (tank.invulnerable) return;
    tank.shove(push, knock / (length(push) || 1));
    if (tank.health === 0 || amount === 0) return;
    tank.health = Math.max(0, tank.health - amount);
    this.report({ kind: "damage", tank: index, amount, by, shell });
    if (tank.health > 0) return;
    this.fleet.wreck(tank);
    this.report({ kind: "wreck", tank: index, by, shell });
  }
}
