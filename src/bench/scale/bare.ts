import { positionAt, type Solution } from "../../ballistics/index.ts";
import { quat } from "../../math/quat.ts";
import { vec3, ZERO } from "../../math/vec3.ts";
import { SHELL, TICK } from "../../protocol/rules.ts";
import { createHull } from "../../sim/fleet.ts";
import type { Havok } from "../../sim/physics/havok.ts";
import { HULL_SIZE } from "../../sim/physics/probe.ts";
import { SceneryBodies } from "../../sim/physics/scenery.ts";
import { type Body, Layer, World } from "../../sim/physics/world.ts";
import { SHELL_MASS } from "../../sim/shells.ts";
import type { Sim } from "../../sim/sim.ts";

const vector = vec3();
const rotation = quat();

/**
 * The floor: a Havok world with a battle's ground, tanks and shells, and nothing else. Its shells collide with tanks
 * and ground. Each flies one planned arc over and over, so none comes to rest and adds contacts that the battle lacks.
 */
export class BareWorld {
  private readonly world: World;
  private readonly hulls: Body[];
  private readonly shells: { body: Body; plan: Solution; age: number }[];

  constructor(
    havok: Havok,
    private readonly sim: Sim,
    keyframed: boolean,
  ) {
    const world = new World(havok);
    this.world = world;
    const { isLevel } = new SceneryBodies(world, sim.scenery.terrain, []);
    // Scenery already meets the probe's layer, so shells go in that.
    const meets = keyframed ? Layer.probe : Layer.probe | Layer.tank | Layer.scenery;
    const hull = world.prepare(world.box(HULL_SIZE), Layer.tank, meets);
    const ball = world.prepare(world.sphere(SHELL.radius), Layer.probe, Layer.tank | Layer.scenery);
    const { motion } = sim.fleet;
    this.hulls = sim.fleet.tanks.map(({ index }) => {
      const body = createHull(world, hull, keyframed, isLevel);
      world.add(body, motion.position(index, vector), motion.rotation(index, rotation));
      world.keepAwake(body);
      return body;
    });
    this.shells = sim.shells.flying.map(({ plan, age, velocity }) => {
      const body = world.createDynamic(ball, SHELL_MASS, ZERO);
      world.add(body, positionAt(plan, age * TICK, vector));
      world.setVelocity(body, velocity);
      world.setGravity(body, plan.gravity);
      return { body, plan, age };
    });
  }

  /** Puts each tank where the battle has it. With no drivers they would soon run into each other, and cost more. */
  catchUp(): void {
    const { motion } = this.sim.fleet;
    for (const [tank, body] of this.hulls.entries()) {
      this.world.place(body, motion.position(tank, vector), motion.rotation(tank, rotation));
      this.world.setVelocity(body, motion.velocity(tank, vector));
      this.world.setSpin(body, ZERO);
    }
    // These steps rebuild contacts, and are not counted.
    for (let step = 0; step < 2; step++) this.step();
  }

  /** Gives the milliseconds that Havok's step took, and nothing else. */
  step(): number {
    const { world } = this;
    for (const shell of this.shells) {
      if (++shell.age * TICK < shell.plan.time) continue;
      shell.age = 0;
      world.remove(shell.body);
      world.add(shell.body, shell.plan.start);
      world.setVelocity(shell.body, shell.plan.velocity);
    }
    const start = performance.now();
    world.step();
    return performance.now() - start;
  }
}
