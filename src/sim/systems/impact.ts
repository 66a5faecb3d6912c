import { distanceToShape } from "../../math/shape.ts";
import { subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { isInWater } from "../../protocol/scene.ts";
import { damageCover } from "../cover/break-cover.ts";
import { positionOf, toHullFrame } from "../state/motion.ts";
import { missOf } from "../state/nearest-pass.ts";
import { type Shell, shellAge, shellPosition, shellVelocity } from "../state/shells.ts";
import { isAlive, type Units, unitsNear } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { hurt, knockBack } from "./damage.ts";
import type { Strike } from "./hit-detection.ts";

/** A shell stopped by scenery within this fraction of its planned flight was blocked; a later one fell short. */
const BLOCKED_WITHIN = 0.9;

const vector = vec3();
const nearby: number[] = [];

/** Takes a shell out of the air at `point`: it is scored, does its damage and digs its crater. */
export function endShell(
  context: SimContext,
  shell: Shell,
  { struck, tank, fraction, section = -1 }: Strike,
  point: Vec3,
): void {
  const { state, physics } = context;
  const { shells, units, tally, events } = state;
  const { id, slot, shooter, target, weapon } = shell;
  const flightTime = (shellAge(shells, shell) - 1 + fraction) * TICK;
  const strikesLiving = tank >= 0 && isAlive(units, tank);
  const isHit = strikesLiving ? tank === target : hitsInTheAir(units, shell, struck, point);
  if (isHit) {
    tally.hits++;
    state.hits[shooter]++;
  } else tally.misses++;
  if (strikesLiving && units.teams[tank] === units.teams[shooter]) tally.friendlyHits++;
  if ((struck === "ground" || struck === "obstacle") && flightTime < BLOCKED_WITHIN * shell.plan.time) tally.blocked++;
  state.digest.add(id).add(tank).add(flightTime).addVector(point);
  const miss = isHit || !shell.pass ? null : missOf(shell.pass);
  events.push({
    kind: "impact",
    shell: id,
    shooter,
    target,
    weapon: shell.info,
    struck,
    tank,
    point,
    flightTime,
    miss,
  });

  shell.last = { position: shellPosition(shells, shell), velocity: shellVelocity(shells, shell) };
  shells.isFlying[slot] = 0;
  shells.spare.push(slot);
  shells.fused.delete(shell);
  shells.aimedAt.get(target)?.delete(shell);
  physics.shells.release(slot);
  // A shell that is shot down does no harm.
  if (struck === "nothing" || (struck === "shell" && !shell.prey)) return;

  if (tank >= 0) {
    knockBack(context, tank, shell.last.velocity, weapon.knock);
    hurt(context, tank, damageTo(units, tank, shell), { by: shooter, shell: id });
  }
  if (weapon.splash) splash(context, shell, weapon.splash, point, tank);
  damageCover(context, {
    point,
    velocity: shell.last.velocity,
    section,
    damage: shell.damage * (weapon.onArmour ?? 1),
    splash: weapon.splash,
    by: shooter,
  });
  if (!(weapon.crater && struck === "ground" && state.settings.world.craters)) return;
  if (isInWater(state.settings.world.waters, point)) return;
  const crater = { x: point.x, z: point.z, ...weapon.crater };
  physics.scenery.dig(crater);
  events.push({ kind: "crater", ...crater });
}

/** Whether a round met the shell that it was fired at, or flak burst within its fuse's reach of the flyer that it was. */
function hitsInTheAir(units: Units, { prey, weapon, target }: Shell, struck: Strike["struck"], point: Vec3): boolean {
  if (struck === "shell") return prey !== undefined;
  if (struck !== "air" || !weapon.fuse || target < 0 || units.grounded[target] || !isAlive(units, target)) return false;
  return distanceToShape(toHullFrame(vector, units, target, point, "now"), units.shapes[target]) <= weapon.fuse;
}

function damageTo({ grounded }: Units, unit: number, { damage, weapon }: Shell): number {
  return grounded[unit] ? damage * (weapon.onArmour ?? 1) : damage;
}

/** Hurts every unit round a burst but the one that was `struck`. */
function splash(
  context: SimContext,
  shell: Shell,
  blast: { radius: number; fraction: number },
  point: Vec3,
  struck: number,
): void {
  const { units } = context.state;
  const { id, shooter, weapon } = shell;
  for (const unit of unitsNear(units, point.x, point.z, blast.radius + units.largestRadius, nearby)) {
    const gap = distanceToShape(toHullFrame(vector, units, unit, point, "now"), units.shapes[unit]);
    const fraction = blast.fraction * (1 - gap / blast.radius);
    if (unit === struck || fraction <= 0) continue;
    knockBack(context, unit, subtract(vector, positionOf(units, unit, vector), point), weapon.knock * fraction);
    hurt(context, unit, damageTo(units, unit, shell) * fraction, { by: shooter, shell: id });
  }
}
