import type { Air, Battlefield } from "../gunnery/battlefield.ts";
import { Gunner } from "../gunnery/gunner.ts";
import { Sensors } from "../gunnery/sensor.ts";
import { vec3 } from "../math/vec3.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import { Fleet } from "./fleet.ts";
import { Gunfire } from "./gunfire.ts";
import { Judge } from "./judge.ts";
import { createTerrain } from "./landscape.ts";
import { HAVOK_SUBSTEP, type Havok, instantiateHavok } from "./physics/havok.ts";
import { createHullProbe } from "./physics/probe.ts";
import { SceneryBodies } from "./physics/scenery.ts";
import { World } from "./physics/world.ts";
import type { SimSettings } from "./settings.ts";
import { Shells } from "./shells.ts";

/** One run of one scenario. */
export class Sim {
  readonly fleet: Fleet;
  readonly shells: Shells;
  readonly gunfire: Gunfire;
  readonly scenery: SceneryBodies;
  /** Set once firing has stopped and the last shell has landed. */
  hash: string | null = null;
  private readonly world: World;
  private readonly sensors: Sensors;
  private readonly field: Battlefield & { tick: number };
  private readonly lastFiringTick: number;

  static async create(settings: SimSettings, compiledHavok: WebAssembly.Module): Promise<Sim> {
    return new Sim(settings, await instantiateHavok(compiledHavok));
  }

  private constructor(
    private readonly settings: SimSettings,
    havok: Havok,
  ) {
    const { gravity, drag, wind, terrain } = settings.world;
    const air: Air = { gravity, drag, wind: vec3(...wind), integratorStep: HAVOK_SUBSTEP };
    const obstacles = settings.world.obstacles.map(({ center, size }) => ({
      center: vec3(...center),
      size: vec3(...size),
    }));
    this.world = new World(havok);
    this.scenery = new SceneryBodies(this.world, createTerrain(terrain, settings.seed), obstacles);
    this.shells = new Shells(this.world, air);
    this.fleet = new Fleet(this.world, this.scenery, settings, (tank) => this.shells.threatsTo(tank));
    const judge = new Judge(this.scenery, this.fleet.motion, createHullProbe(havok));
    this.gunfire = new Gunfire(this.shells, this.fleet, this.scenery, judge);
    this.field = { tick: 0, tanks: this.fleet.motion, scenery: this.scenery, air };
    this.sensors = new Sensors(this.field, settings.seed);
    for (const tank of this.fleet.tanks) {
      const { gunner } = tank.settings;
      if (gunner) tank.gunner = new Gunner(tank.index, gunner, this.field, this.sensors, settings.seed);
    }
    this.lastFiringTick = Math.round(settings.duration * TICKS_PER_SECOND);
  }

  get tick(): number {
    return this.field.tick;
  }

  step(): void {
    this.field.tick++;
    this.gunfire.events = [];
    this.fleet.drive();
    this.shells.applyAir();
    this.world.step();
    this.fleet.observe();
    this.gunfire.settle();
    this.sensors.observe();
    this.workGuns();
    if (this.tick >= this.lastFiringTick && this.shells.flying.length === 0) this.hash ??= this.finalHash();
  }

  /** Steps until the run is over, with a call after each tick. */
  runToEnd(afterTick?: (sim: Sim) => void): void {
    while (this.hash === null) {
      this.step();
      afterTick?.(this);
    }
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
      wind: this.field.air.wind,
      landscape: this.settings.world.landscape,
      terrain,
      obstacles,
      teams: teamNames,
      tanks: tanks.map(({ index, gunner, driver, settings }) => ({
        roams: settings.driver !== undefined && !driver.route,
        team: motion.team(index),
        hasGunner: gunner !== undefined,
        route: driver.route?.() ?? [],
      })),
    };
  }

  private workGuns(): void {
    for (const { gunner, health } of this.fleet.tanks) {
      if (!gunner || health === 0) continue;
      const order = gunner.update(this.tick <= this.lastFiringTick);
      if (order) this.gunfire.fire(gunner.crew, order);
    }
  }

  private finalHash(): string {
    const { digest } = this.gunfire;
    const { tanks, motion } = this.fleet;
    digest.add(this.tick);
    for (const { index, health, gunner } of tanks) {
      digest.addVector(motion.position(index, vec3())).addVector(motion.velocity(index, vec3())).add(health);
      if (gunner) digest.add(gunner.crew.gun.yaw).add(gunner.crew.gun.elevation);
    }
    return digest.toString();
  }
}
