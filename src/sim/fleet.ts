import { quat } from "../math/quat.ts";
import { toRadians } from "../math/scalar.ts";
import { vec3, ZERO } from "../math/vec3.ts";
import type { Command } from "../protocol/command.ts";
import { DriverSystem } from "./driver-system.ts";
import { manualDriver } from "./drivers/manual.ts";
import { createDriver, parked } from "./drivers/registry.ts";
import { groundPose } from "./ground-pose.ts";
import type { Identities } from "./identity.ts";
import { TankMotion } from "./motion.ts";
import { EnemyIndex } from "./navigation/enemy-index.ts";
import { apart } from "./navigation/geometry.ts";
import { Navigation } from "./navigation/navigation.ts";
import { HULL_SIZE } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { type Body, Layer, type Shape, type World } from "./physics/world.ts";
import { createRandom } from "./random.ts";
import type { SimSettings, TankSettings } from "./settings.ts";
import type { Shells } from "./shells.ts";
import { surroundingsOf } from "./surroundings.ts";
import { Tank, type TankColumns } from "./tank.ts";
import { Traction } from "./traction.ts";

/** Kilograms. */
export const TANK_MASS = 30_000;
/** m², for each kilogram: a solid box's. */
const INERTIA = vec3(3.3, 4, 1.3);
/** Metres that must be clear round a tank that enters late. */
const ROOM_TO_ENTER = 9;

const position = vec3();
const velocity = vec3();
const rotation = quat();
const nearby: number[] = [];

/** A tank's body, not yet in the world. On level ground nothing can tip a dynamic one. */
export function createHull(world: World, shape: Shape, keyframed: boolean, isLevel: boolean): Body {
  return keyframed ? world.createKeyframed(shape) : world.createDynamic(shape, TANK_MASS, isLevel ? ZERO : INERTIA);
}

export function startOf({ position: [x, z], heading }: TankSettings) {
  return { x, z, heading: toRadians(heading), speed: 0 };
}

/** The tanks: their bodies and drivers, and their coming and going. */
export class Fleet {
  readonly tanks: Tank[];
  readonly teamNames: string[];
  readonly motion: TankMotion;
  readonly traction: Traction;
  readonly driverSystem: DriverSystem;
  readonly columns: TankColumns;
  readonly navigation: Navigation;
  readonly enemies: EnemyIndex;
  /** By tank. */
  readonly bodies: Body[];
  private readonly keyframed: boolean;
  private waiting: Tank[];

  constructor(
    private readonly world: World,
    private readonly scenery: SceneryBodies,
    shells: Shells,
    { tanks, seed, world: { bodies } }: SimSettings,
    readonly identities: Identities,
    command: () => Command,
  ) {
    this.keyframed = bodies === "keyframed";
    this.teamNames = [...new Set(tanks.map(({ team }) => team))];
    const teamNumbers = new Map(this.teamNames.map((name, number) => [name, number]));
    this.motion = new TankMotion(
      tanks.map(({ team }) => teamNumbers.get(team) ?? 0),
      scenery.size,
      identities.order,
    );
    this.columns = { healthFraction: new Float32Array(tanks.length), held: new Int32Array(tanks.length) };
    const hull = world.prepare(
      world.box(HULL_SIZE),
      Layer.tank,
      this.keyframed ? Layer.none : Layer.tank | Layer.scenery,
    );
    // Havok settles contacts in the order of its bodies, so that must not be the order of the file.
    const bodiesByRank = tanks.map(() => createHull(world, hull, this.keyframed, scenery.isLevel));
    this.bodies = tanks.map((_, index) => bodiesByRank[identities.ranks[index]]);
    this.traction = new Traction(world, scenery, this.motion, this.bodies, this.keyframed);
    this.driverSystem = new DriverSystem(this.motion, this.traction, this.columns.held);
    this.navigation = new Navigation(scenery.terrain, scenery.obstacles);
    this.enemies = new EnemyIndex(() =>
      identities.order
        .filter((tank) => this.motion.isAlive(tank))
        .map((tank) => {
          const { x, z } = this.motion.position(tank, position);
          return { x, z, team: this.motion.team(tank) };
        }),
    );
    this.tanks = tanks.map((settings, index) => {
      const context = {
        ...surroundingsOf(index, this, scenery, shells),
        start: startOf(settings),
        random: createRandom(seed, "driver", identities.streams[index]),
      };
      const driver = settings.player ? manualDriver(context, command) : createDriver(settings.driver, context);
      return new Tank(index, settings, driver, this.columns);
    });
    const inOrder = identities.order.map((index) => this.tanks[index]);
    for (const tank of inOrder) if (tank.settings.wave === 1 && tank.settings.delay === 0) this.enter(tank);
    this.waiting = inOrder.filter(({ state }) => state === "waiting");
    this.motion.index();
  }

  /** Brings on the tanks that are due `seconds` into a wave, each as soon as its place is clear. */
  admit(wave: number, seconds: number): void {
    // The grid does not yet list those that have entered in this call.
    const entered: number[] = [];
    for (const tank of this.waiting) {
      const { settings } = tank;
      if (settings.wave > wave || (settings.wave === wave && settings.delay > seconds)) continue;
      const place = startOf(settings);
      const crowds = (other: number): boolean => apart(this.motion.position(other, position), place) <= ROOM_TO_ENTER;
      if (this.motion.near(place.x, place.z, ROOM_TO_ENTER, nearby).some(crowds) || entered.some(crowds)) continue;
      this.enter(tank);
      entered.push(tank.index);
    }
    if (entered.length === 0) return;
    this.waiting = this.waiting.filter(({ state }) => state === "waiting");
    this.motion.index();
  }

  private enter(tank: Tank): void {
    const { world } = this;
    const body = this.bodies[tank.index];
    const pose = groundPose(this.scenery.terrain, { ...startOf(tank.settings), ...tank.driver.controls });
    world.add(body, pose.position, pose.rotation);
    world.keepAwake(body);
    world.setVelocity(body, pose.velocity);
    this.motion.enter(tank.index, pose.position, pose.rotation, pose.velocity);
    tank.state = "present";
  }

  wreck(tank: Tank): void {
    this.driverSystem.handOver(tank, ({ heading }) => parked(heading));
    this.motion.mark(tank.index, "wrecked");
  }

  remove(tank: Tank): void {
    this.world.remove(this.bodies[tank.index]);
    this.motion.mark(tank.index, "absent");
    this.motion.index();
    tank.state = "gone";
  }

  drive(): void {
    this.enemies.update();
    this.driverSystem.drive(this.tanks);
  }

  /** Reads back what the step did. Nothing changes a keyframed hull's velocity, so that is not asked for. */
  observe(): void {
    const { world, motion, traction, bodies, keyframed } = this;
    motion.advance();
    for (let tank = 0; tank < bodies.length; tank++) {
      if (!motion.isPresent(tank)) continue;
      const body = bodies[tank];
      world.position(body, position);
      traction.driven(tank, velocity);
      if (!(traction.coasts(tank) && motion.recordGlide(tank, position, velocity)))
        motion.record(
          tank,
          position,
          world.rotation(body, rotation),
          keyframed ? velocity : world.velocity(body, velocity),
        );
      traction.observe(tank, position, velocity);
    }
    motion.index();
  }
}
