import { createRandom } from "../gunnery/random.ts";
import { cos, sin } from "../math/elementary.ts";
import { quat, standing } from "../math/quat.ts";
import { toRadians } from "../math/scalar.ts";
import { vec3, ZERO } from "../math/vec3.ts";
import type { Command } from "../protocol/command.ts";
import { HULL_HALF } from "../protocol/rules.ts";
import { normalAt } from "../terrain/terrain.ts";
import { manualDriver } from "./drivers/manual.ts";
import { createDriver, parked } from "./drivers/registry.ts";
import { apart } from "./drivers/wayfinding.ts";
import { TankMotion } from "./motion.ts";
import { HULL_SIZE } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { Layer, type World } from "./physics/world.ts";
import type { SimSettings } from "./settings.ts";
import type { Shells } from "./shells.ts";
import { surroundingsOf } from "./surroundings.ts";
import type { Tank } from "./tank.ts";
import { Traction } from "./traction.ts";

/** Kilograms. */
const MASS = 30_000;
/** m², for each kilogram: a solid box's. */
const INERTIA = vec3(3.3, 4, 1.3);
/** Metres that must be clear round a tank that enters late. */
const ROOM_TO_ENTER = 9;

const position = vec3();
const velocity = vec3();
const rotation = quat();

/** The tanks: their bodies and drivers, and their coming and going. */
export class Fleet {
  readonly tanks: Tank[];
  readonly teamNames: string[];
  readonly motion: TankMotion;
  private readonly traction: Traction;

  /** Those on the field, and those yet to come. */
  present: Tank[] = [];
  private waiting: Tank[];

  constructor(
    private readonly world: World,
    private readonly scenery: SceneryBodies,
    shells: Shells,
    { tanks, seed }: SimSettings,
    command: () => Command,
  ) {
    this.teamNames = [...new Set(tanks.map(({ team }) => team))];
    const teamNumbers = new Map(this.teamNames.map((name, number) => [name, number]));
    this.motion = new TankMotion(
      tanks.map(({ team }) => teamNumbers.get(team) ?? 0),
      scenery.size,
    );
    this.traction = new Traction(world, scenery, this.motion);
    const hull = world.prepare(world.box(HULL_SIZE), Layer.tank, Layer.tank | Layer.scenery);

    this.motion.advance();
    this.tanks = tanks.map((settings, index): Tank => {
      const start = {
        x: settings.position[0],
        z: settings.position[1],
        heading: toRadians(settings.heading),
        speed: 0,
      };
      const context = {
        ...surroundingsOf(index, this.motion, scenery, shells),
        start,
        random: createRandom(seed, "driver", index),
      };
      return {
        index,
        settings,
        body: world.createDynamic(hull, MASS, scenery.isLevel ? ZERO : INERTIA),
        driver: settings.player ? manualDriver(context, command) : createDriver(settings.driver, context),
        gun: undefined,
        gunner: undefined,
        manual: undefined,
        state: "waiting",
        health: settings.health,
        invulnerable: settings.invulnerable,
        speed: 0,
        yawRate: 0,
        driven: vec3(),
        knock: vec3(),
      };
    });
    for (const tank of this.tanks) if (tank.settings.wave === 1 && tank.settings.delay === 0) this.enter(tank);
    this.waiting = this.tanks.filter(({ state }) => state === "waiting");
    this.motion.index();
  }

  /** Brings on the tanks that are due `seconds` into a wave, each as soon as its place is clear. */
  admit(wave: number, seconds: number): void {
    const hasRoom = ({ settings }: Tank): boolean =>
      this.present.every(
        ({ index }) =>
          apart(this.motion.position(index, position), { x: settings.position[0], z: settings.position[1] }) >
          ROOM_TO_ENTER,
      );
    for (const tank of this.waiting) {
      const due = tank.settings.wave < wave || (tank.settings.wave === wave && tank.settings.delay <= seconds);
      if (!(due && hasRoom(tank))) continue;
      this.enter(tank);
      this.waiting = this.waiting.filter((other) => other !== tank);
      this.motion.index();
    }
  }

  private enter(tank: Tank): void {
    const { world, scenery, motion } = this;
    const [x, z] = tank.settings.position;
    const { heading, speed } = tank.driver.controls;
    const up = normalAt(vec3(), scenery.terrain, x, z, HULL_HALF.z);
    const centre = vec3(x, scenery.groundAt(x, z) + HULL_HALF.y / up.y, z);
    const level = vec3(speed * sin(heading), 0, speed * cos(heading));
    const moving = vec3(level.x, -(level.x * up.x + level.z * up.z) / up.y, level.z);
    const stance = standing(heading, up);
    world.add(tank.body, centre, stance);
    world.keepAwake(tank.body);
    world.setVelocity(tank.body, moving);
    motion.record(tank.index, centre, stance, moving);
    motion.mark(tank.index, "alive");
    tank.speed = speed;
    tank.state = "present";
    this.present.push(tank);
  }

  wreck(tank: Tank): void {
    tank.driver = parked(tank.driver.controls.heading);
    this.motion.mark(tank.index, "wrecked");
  }

  remove(tank: Tank): void {
    this.world.remove(tank.body);
    this.motion.mark(tank.index, "absent");
    this.motion.index();
    tank.state = "gone";
    this.present = this.present.filter((other) => other !== tank);
  }

  drive(): void {
    for (const tank of this.present) this.traction.drive(tank);
  }

  /** Reads back what the step did. */
  observe(): void {
    const { world, motion } = this;
    motion.advance();
    for (const { index, body } of this.present) {
      motion.record(
        index,
        world.position(body, position),
        world.rotation(body, rotation),
        world.velocity(body, velocity),
      );
    }
    motion.index();
  }
}
