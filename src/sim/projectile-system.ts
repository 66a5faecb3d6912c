import { positionAt } from "../ballistics/index.ts";
import { Digest } from "../math/digest.ts";
import { addScaled, distanceSquared, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import type { SimEvent } from "../protocol/events.ts";
import type { Tally } from "../protocol/frame.ts";
import { SHELL, TANK, TICK } from "../protocol/rules.ts";
import { isOnMap } from "../terrain/terrain.ts";
import { Damage } from "./damage.ts";
import type { Fleet } from "./fleet.ts";
import type { TankOrder } from "./gunnery/loadout.ts";
import type { HitDetector, Strike } from "./hit-detector.ts";
import { HAVOK_SUBSTEP } from "./physics/havok.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { ProjectileField } from "./projectile-store.ts";
import type { Firing, Shell } from "./shell.ts";
import type { Shells } from "./shells.ts";
import { WEAPON_INFO } from "./weapons/registry.ts";

/** A shell stopped by scenery within this fraction of its planned flight was blocked; a later one fell short. */
const BLOCKED_WITHIN = 0.9;
const LOST: Strike = { struck: "nothing", tank: -1, fraction: 1 };

const planned = vec3();

/** Squared metres from a steered shell to its place on its planned arc, which a guided one is not meant to keep. */
function strayedSquared({ plan, weapon, age }: Shell, position: Vec3): number {
  const time = age * TICK;
  return weapon.guide || time > plan.time + TICK ? 0 : distanceSquared(position, positionAt(plan, time, planned));
}

/** Takes each shot from the muzzle to its end, and keeps the record of them. */
export class ProjectileSystem {
  readonly tally: Tally = { shots: 0, hits: 0, misses: 0, friendlyHits: 0, blocked: 0, maxArcError: 0 };
  readonly shotsByTank: Int32Array;
  readonly hitsByTank: Int32Array;
  readonly digest = new Digest();
  readonly damage: Damage;
  /** What has happened in this tick. */
  events: SimEvent[] = [];
  /** Shells fired from a barrel that reached into cover. They end there. */
  private readonly fouled = new Map<Shell, Strike>();
  private ceiling = 0;
  private delayed: TankOrder[] = [];

  constructor(
    private readonly shells: Shells,
    private readonly fleet: Fleet,
    private readonly scenery: SceneryBodies,
    private readonly hitDetector: HitDetector,
    private readonly digsCraters: boolean,
  ) {
    this.shotsByTank = new Int32Array(fleet.tanks.length);
    this.hitsByTank = new Int32Array(fleet.tanks.length);
    this.damage = new Damage(fleet, (event) => this.events.push(event));
  }

  /** Whether every shot that was ordered has ended. */
  get isQuiet(): boolean {
    return this.shells.slots.length === 0 && this.delayed.length === 0;
  }

  fire(order: TankOrder): void {
    if (order.dueTick > order.tick) this.delayed.push(order);
    else this.release(order);
  }

  /** Lets go the delayed shots whose tick has come. */
  releaseDue(tick: number): void {
    if (this.delayed.length === 0) return;
    for (const order of this.delayed) if (order.dueTick === tick) this.release(order);
    this.delayed = this.delayed.filter((order) => order.dueTick > tick);
  }

  private release(order: TankOrder): void {
    const { shooter, settings, target, plan, direction, muzzleSpeed, gravity, opensBurst } = order;
    const { motion } = this.fleet;
    const pivot = motion.pivot(shooter, vec3());
    const { damping, engineStep } = settings.bugs;
    const start = addScaled(vec3(), pivot, direction, TANK.barrelLength);
    const velocity = addScaled(vec3(), motion.velocity(shooter, vec3()), direction, muzzleSpeed);
    // A longer step h drops a shell g·t·h/2 further, just as leaving g·h/2 slower upward does.
    if (engineStep > 0) velocity.y -= (gravity * (engineStep - HAVOK_SUBSTEP)) / 2;
    const alongBarrel = this.scenery.stops(pivot, start);
    if (alongBarrel >= 0) lerp(start, pivot, start, alongBarrel);
    const shell = this.launch({
      shooter,
      target,
      plan,
      weapon: settings.weapon,
      opensBurst,
      damage: settings.damage,
      start,
      velocity,
      gravity,
      damping,
    });
    if (alongBarrel >= 0) this.fouled.set(shell, { struck: this.scenery.lastStruck, tank: -1, fraction: 0 });
  }

  launch(firing: Firing): Shell {
    const { shooter, target, plan, weapon, opensBurst, start, velocity } = firing;
    const shell = this.shells.launch(firing);
    this.tally.shots++;
    this.shotsByTank[shooter]++;
    this.digest.add(shooter).add(target).addVector(start).addVector(velocity);
    this.events.push({
      kind: "launch",
      shell: shell.number,
      shooter,
      target,
      weapon: WEAPON_INFO[weapon],
      opensBurst,
      shot: plan,
    });
    return shell;
  }

  /** Judges every shell's path through the step just taken. */
  settle(): void {
    this.ceiling = this.hitDetector.ceiling;
    this.shells.observe(this);
    this.fouled.clear();
  }

  /** Judges one shell's. For most of its flight its row is enough, and its object is left alone. */
  ends(slot: number, previous: Vec3, position: Vec3): boolean {
    const { shells, tally } = this;
    const { store } = shells;
    const { motion } = this.fleet;
    const age = store.get(slot, ProjectileField.age);
    let strike = age === 1 ? this.fouled.get(shells.inSlot(slot)) : undefined;
    if (!strike) {
      const strayed =
        store.get(slot, ProjectileField.steered) === 1
          ? strayedSquared(shells.inSlot(slot), position)
          : store.strayedSquared(slot);
      if (strayed > tally.maxArcError * tally.maxArcError) tally.maxArcError = Math.sqrt(strayed);
      if (previous.y <= this.ceiling || position.y <= this.ceiling)
        strike = this.hitDetector.firstStrike(previous, position);
    }
    if (!isOnMap(this.scenery.terrain, position.x, position.z) || age * TICK >= SHELL.lifetime) strike ??= LOST;
    const target = store.get(slot, ProjectileField.target) | 0;
    const mayMiss = target >= 0 && !(strike?.tank === target && motion.isAlive(target));
    if (mayMiss && (strike || store.isPassing(slot, motion, previous, position)))
      shells.inSlot(slot).pass.update(motion, target, previous, position, strike?.fraction ?? 1);
    if (strike) this.end(shells.inSlot(slot), strike, lerp(vec3(), previous, position, strike.fraction));
    return strike !== undefined;
  }

  private end(shell: Shell, { struck, tank, fraction }: Strike, point: Vec3): void {
    const { tally, fleet } = this;
    const { shooter, target } = shell;
    const flightTime = (shell.age - 1 + fraction) * TICK;
    const hit = tank >= 0 && tank === target && fleet.motion.isAlive(tank);
    tally[hit ? "hits" : "misses"]++;
    if (hit) this.hitsByTank[shooter]++;
    if (tank >= 0 && fleet.motion.isAlive(tank) && fleet.motion.team(tank) === fleet.motion.team(shooter))
      tally.friendlyHits++;
    if ((struck === "ground" || struck === "obstacle") && flightTime < BLOCKED_WITHIN * shell.plan.time)
      tally.blocked++;
    this.digest.add(shell.number).add(tank).add(flightTime).addVector(point);

    const miss = hit || target < 0 ? null : shell.pass.toMiss();
    this.events.push({
      kind: "impact",
      shell: shell.number,
      shooter,
      target,
      weapon: WEAPON_INFO[shell.weaponName],
      struck,
      tank,
      point,
      flightTime,
      miss,
    });
    if (struck === "nothing") return;
    this.damage.burst(shell, point, tank);
    if (!(this.digsCraters && shell.weapon.crater && struck === "ground")) return;
    const crater = { x: point.x, z: point.z, ...shell.weapon.crater };
    this.scenery.dig(crater);
    this.events.push({ kind: "crater", ...crater });
  }
}
