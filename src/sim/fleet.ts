import { createRandom } from "../gunnery/random.ts";
import { cos, sin } from "../math/elementary.ts";
import { quat, standing } from "../math/quat.ts";
import { toRadians } from "../math/scalar.ts";
import { length, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { HULL_HALF } from "../protocol/rules.ts";
import { normalAt } from "../terrain/terrain.ts";
import type { Threat } from "./drivers/driver.ts";
import { createDriver, parked } from "./drivers/registry.ts";
import { TankMotion } from "./motion.ts";
import { HULL_SIZE } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { Layer, type World } from "./physics/world.ts";
import type { SimSettings } from "./settings.ts";
import type { Tank } from "./tank.ts";
import { Traction } from "./traction.ts";

/** Kilograms. */
const MASS = 30_000;
/** m², for each kilogram: a solid box's. */
const INERTIA = vec3(3.3, 4, 1.3);
/** m/s that a direct hit gives a hull. */
const KNOCK = 2;

const position = vec3();
const velocity = vec3();
const rotation = quat();

/** The tanks: their bodies, their drivers and their health. */
export class Fleet {
  readonly tanks: Tank[];
  readonly teamNames: string[];
  readonly motion: TankMotion;
  private readonly traction: Traction;

  constructor(
    private readonly world: World,
    scenery: SceneryBodies,
    { tanks, seed }: SimSettings,
    threatsTo: (tank: number) => Threat[],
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
    this.tanks = tanks.map((settings, index) => {
      const [x, z] = settings.position;
      const start = { x, z, heading: toRadians(settings.heading), speed: 0 };
      const random = createRandom(seed, "driver", index);
      const driver = createDriver(settings.driver, { start, random, threats: () => threatsTo(index) });
      const { heading, speed } = driver.controls;
      const up = normalAt(vec3(), scenery.terrain, x, z, HULL_HALF.z);
      const centre = vec3(x, scenery.groundAt(x, z) + HULL_HALF.y / up.y, z);
      const level = vec3(speed * sin(heading), 0, speed * cos(heading));
      const moving = vec3(level.x, -(level.x * up.x + level.z * up.z) / up.y, level.z);
      const stance = standing(heading, up);

      const body = world.createDynamic(hull, MASS, scenery.isLevel ? ZERO : INERTIA);
      world.add(body, centre, stance);
      world.keepAwake(body);
      world.setVelocity(body, moving);
      this.motion.record(index, centre, stance, moving);
      return {
        index,
        settings,
        body,
        driver,
        gunner: undefined,
        health: settings.health,
        speed,
        yawRate: 0,
        knock: vec3(),
      };
    });
    this.motion.index();
  }

  drive(): void {
    for (const tank of this.tanks) this.traction.drive(tank);
  }

  /** Reads back what the step did. */
  observe(): void {
    const { world, motion } = this;
    motion.advance();
    for (const { index, body } of this.tanks) {
      motion.record(
        index,
        world.position(body, position),
        world.rotation(body, rotation),
        world.velocity(body, velocity),
      );
    }
    motion.index();
  }

  /** A direct hit by a shell that was travelling along `course`. Says whether it made a wreck. */
  strike(index: number, damage: number, course: Vec3): boolean {
    const tank = this.tanks[index];
    if (tank.settings.invulnerable) return false;
    const push = KNOCK / (length(course) || 1);
    tank.knock.x += course.x * push;
    tank.knock.z += course.z * push;
    if (tank.health === 0) return false;
    tank.health = Math.max(0, tank.health - damage);
    if (tank.health > 0) return false;
    tank.driver = parked(tank.driver.controls.heading);
    this.motion.wreck(index);
    return true;
  }
}
