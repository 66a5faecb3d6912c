import { Digest } from "../math/digest.ts";
import { vec3 } from "../math/vec3.ts";
import { type Command, NO_COMMAND } from "../protocol/command.ts";
import { watchedGunners } from "../protocol/frame.ts";
import { TICK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import { heightAt } from "../terrain/terrain.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import type { Air } from "./air.ts";
import { manualDriver } from "./drivers/manual.ts";
import { Fleet } from "./fleet.ts";
import type { Arena } from "./gunnery/arena.ts";
import { GunnerSystem } from "./gunnery/gunner-system.ts";
import { HitDetector } from "./hit-detector.ts";
import { identify } from "./identity.ts";
import { createTerrain } from "./landscape.ts";
import { Referee } from "./mission/referee.ts";
import { HAVOK_SUBSTEP, type Havok, instantiateHavok } from "./physics/havok.ts";
import { createHullProbe } from "./physics/probe.ts";
import { SceneryBodies } from "./physics/scenery.ts";
import { World } from "./physics/world.ts";
import { ProjectileSystem } from "./projectile-system.ts";
import type { SimSettings } from "./settings.ts";
import { Shells } from "./shells.ts";
import { surroundingsOf } from "./surroundings.ts";
import type { Tank } from "./tank.ts";
import { WEAPON_INFO } from "./weapons/registry.ts";

/** The parts of a tick, in their order. */
export const PHASES = ["drive", "havok", "read", "judge", "gunnery"] as const;
export type Phase = (typeof PHASES)[number];

/** One run of one scenario. */
export class Sim {
  readonly fleet: Fleet;
  readonly shells: Shells;
  readonly projectiles: ProjectileSystem;
  readonly scenery: SceneryBodies;
  readonly gunnerSystem: GunnerSystem;
  readonly world: World;
  readonly player: Tank | undefined;
  readonly referee: Referee | undefined;
  command: Command = NO_COMMAND;
  /** Set once firing has stopped and the last shell has landed. */
  hash: string | null = null;
  /** The tanks whose gunners' plans go into frames, as many of them as are on the field and a frame has room for. */
  watched: number[];
  readonly arena: Arena & { tick: number };
  readonly lastFiringTick: number;

  static async create(
    settings: SimSettings,
    compiledHavok: WebAssembly.Module,
    custom?: PredictorFactory,
  ): Promise<Sim> {
    return new Sim(settings, await instantiateHavok(compiledHavok), custom);
  }

  private constructor(
    private readonly settings: SimSettings,
    havok: Havok,
    custom: PredictorFactory | undefined,
  ) {
    const { gravity, drag, wind, craters } = settings.world;
    const air: Air = { gravity, drag, wind: vec3(...wind), integratorStep: HAVOK_SUBSTEP };
    const terrain = createTerrain(settings.world.terrain, settings.seed, craters);
    const obstacles = settings.world.obstacles.map(({ center: [x, y, z], size, grounded }) => ({
      center: vec3(x, grounded ? y + heightAt(terrain, x, z) : y, z),
      size: vec3(...size),
    }));
    const identities = identify(settings.tanks);
    this.world = new World(havok);
    this.scenery = new SceneryBodies(this.world, terrain, obstacles);
    this.shells = new Shells(this.world, air);
    this.fleet = new Fleet(this.world, this.scenery, this.shells, settings, identities, () => this.command);
    const hitDetector = new HitDetector(this.scenery, this.fleet.motion, createHullProbe(havok));
    this.projectiles = new ProjectileSystem(this.shells, this.fleet, this.scenery, hitDetector, craters);
    const { tanks, motion } = this.fleet;
    const health = (tank: number): number => (tanks[tank].invulnerable ? Infinity : tanks[tank].health);
    this.arena = { tick: 0, motion, scenery: this.scenery, air, health };
    this.gunnerSystem = new GunnerSystem(this.arena, settings, identities, custom);
    this.watched = settings.mission ? [...tanks.keys()] : watchedGunners(settings.tanks);
    this.lastFiringTick = Math.round(settings.duration * TICKS_PER_SECOND);
    const { player } = this.gunnerSystem;
    this.player = player && tanks[player.tank];
    this.referee =
      settings.mission &&
      this.player &&
      new Referee(settings.mission, this.fleet, this.player, this.lastFiringTick, () => player?.restock());
  }

  get tick(): number {
    return this.arena.tick;
  }

  /** `lap` is called as each phase ends, for whoever holds a clock. */
  step(lap?: (phase: Phase) => void): void {
    this.arena.tick++;
    this.projectiles.events = [];
    this.fleet.drive();
    this.shells.steer(this.fleet.motion, this.scenery);
    lap?.("drive");
    this.world.step();
    lap?.("havok");
    this.fleet.observe();
    lap?.("read");
    if (this.referee) this.projectiles.damage.settleCrashes();
    this.projectiles.settle();
    lap?.("judge");
    this.workGuns();
    this.projectiles.releaseDue(this.tick);
    if (this.referee) this.referee.update(this.tick, this.projectiles.events);
    else this.fleet.admit(1, this.tick * TICK);
    const timeIsUp = this.referee ? this.referee.hasWoundDown(this.tick) : this.tick >= this.lastFiringTick;
    if (timeIsUp && this.projectiles.isQuiet) this.hash ??= this.hashSoFar();
    lap?.("gunnery");
  }

  /** Steps until the run is over, with a call after each tick. */
  runToEnd(afterTick?: (sim: Sim) => void): void {
    while (this.hash === null) {
      this.step();
      afterTick?.(this);
    }
  }

  /** From now on `command` drives this tank, in place of its driver. */
  takeWheel(index: number): void {
    const tank = this.fleet.tanks[index];
    if (tank.health === 0) return;
    const { gradeAhead } = surroundingsOf(index, this.fleet, this.scenery, this.shells);
    this.fleet.driverSystem.handOver(tank, (start) => manualDriver({ start, gradeAhead }, () => this.command));
  }

  describeScene(): Scene {
    const { name, description, seed, duration } = this.settings;
    const { tanks, teamNames, motion } = this.fleet;
    const { terrain, obstacles } = this.scenery;
    return {
      name,
      description,
      seed,
      duration,
      wind: this.arena.air.wind,
      landscape: this.settings.world.landscape,
      terrain,
      obstacles,
      teams: teamNames,
      player: this.player?.index ?? -1,
      tanks: tanks.map(({ index, driver, settings }) => ({
        roams: (settings.driver ?? settings.player) !== undefined && !driver.route,
        team: motion.team(index),
        predictor: settings.gunner?.predictor ?? null,
        weapons: (settings.player?.weapons ?? (settings.gunner ? [settings.gunner.weapon] : [])).map(
          (name) => WEAPON_INFO[name],
        ),
        hauls: settings.driver?.kind === "convoy" && !settings.gunner,
        route: driver.route?.() ?? [],
      })),
    };
  }

  private workGuns(): void {
    const mayFire = this.tick <= this.lastFiringTick && !this.referee?.isOver;
    const { gunnerSystem, projectiles } = this;
    for (const event of projectiles.events) if (event.kind === "wreck") gunnerSystem.halt(event.tank);
    for (const order of gunnerSystem.update(mayFire, this.command)) projectiles.fire(order);
  }

  /** A digest of every launch, every hit and the present state. */
  hashSoFar(): string {
    const digest = new Digest();
    for (const word of this.projectiles.digest.words()) digest.add(word);
    const { tanks, motion } = this.fleet;
    const { turrets } = this.gunnerSystem;
    digest.add(this.tick);
    for (const { index, health } of tanks) {
      digest.addVector(motion.position(index, vec3())).addVector(motion.velocity(index, vec3())).add(health);
      digest.add(turrets.yaw(index, this.tick)).add(turrets.elevation(index, this.tick));
    }
    return digest.toString();
  }
}
