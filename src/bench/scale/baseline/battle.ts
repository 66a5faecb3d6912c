import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { headingOf } from "../../../math/quat.ts";
import { wrapAngle } from "../../../math/scalar.ts";
import { vec3 } from "../../../math/vec3.ts";
import { SHELL, TANK, TICK } from "../../../protocol/rules.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Driver, DriverContext } from "../../../sim/drivers/driver.ts";
import { createDriver } from "../../../sim/drivers/registry.ts";
import { startOf } from "../../../sim/fleet.ts";
import type { Arena } from "../../../sim/gunnery/arena.ts";
import { GunnerSystem } from "../../../sim/gunnery/gunner-system.ts";
import type { TankOrder } from "../../../sim/gunnery/loadout.ts";
import { identify } from "../../../sim/identity.ts";
import { TankMotion } from "../../../sim/motion.ts";
import { HAVOK_SUBSTEP, type Havok } from "../../../sim/physics/havok.ts";
import { BabylonWorld } from "./world.ts";

type Tank = { body: PhysicsBody; driver: Driver; heading: number; speed: number; yawRate: number };

const vector = new Vector3();

/**
 * The benchmark's battle as a Babylon game usually has it: the plugin steps Havok and moves the nodes, a shell is made
 * when fired and disposed of at its first contact, and contact events say what it hit. Gunners, drivers and the grid
 * are the sim's own, and velocities are set only when they change. Its nodes serve as its frame.
 */
export class BaselineBattle {
  shots = 0;
  hits = 0;
  /** Each shell in the air, and its target. */
  readonly shells = new Map<PhysicsBody, number>();
  private readonly world: BabylonWorld;
  private readonly tanks: Tank[];
  private readonly arena: Arena & { tick: number };
  private readonly gunnerSystem: GunnerSystem;
  private readonly spent = new Set<PhysicsBody>();

  constructor({ tanks, seed, world }: Scenario, havok: Havok) {
    const { size } = world.terrain;
    this.world = new BabylonWorld(havok, size, world.bodies === "keyframed");
    const teams = tanks.map(({ team }) => Number(team === tanks[0].team));
    const identities = identify(tanks);
    this.arena = {
      tick: 0,
      motion: new TankMotion(teams, size, identities.order),
      health: () => Infinity,
      scenery: { size, isLevel: true, groundAt: () => 0, blocked: (_, to) => (to.y < SHELL.radius ? 1 : -1) },
      air: { gravity: world.gravity, drag: 0, wind: vec3(), integratorStep: HAVOK_SUBSTEP },
    };
    this.gunnerSystem = new GunnerSystem(this.arena, { tanks, seed }, identities);
    this.tanks = tanks.map((settings, index) => {
      const start = startOf(settings);
      // A patrol asks nothing of its surroundings.
      const driver = createDriver(settings.driver, { start } as DriverContext);
      this.arena.motion.mark(index, "alive");
      const body = this.world.addTank(start.x, start.z, driver.controls.heading);
      return { body, driver, heading: Number.NaN, speed: driver.controls.speed, yawRate: 0 };
    });
  }

  tick(): void {
    const { arena, spent } = this;
    arena.tick++;
    for (const tank of this.tanks) drive(tank);
    this.world.step();
    for (const shell of this.shells.keys()) if (shell.transformNode.position.y < -TANK.length) this.land(shell);
    for (const shell of spent) {
      this.shells.delete(shell);
      shell.transformNode.dispose();
    }
    spent.clear();
    arena.motion.advance();
    for (const [index, { body }] of this.tanks.entries()) {
      const { position, rotationQuaternion } = body.transformNode;
      body.getLinearVelocityToRef(vector);
      arena.motion.record(index, position, rotationQuaternion as Quaternion, vector);
    }
    arena.motion.index();
    for (const order of this.gunnerSystem.update(true)) this.fire(order);
  }

  private fire({ shooter, direction, muzzleSpeed, gravity, target }: TankOrder): void {
    const { motion } = this.arena;
    const along = ({ x, y, z }: typeof direction, metres: number): Vector3 =>
      new Vector3(x + direction.x * metres, y + direction.y * metres, z + direction.z * metres);
    const shell = this.world.addShell(
      along(motion.pivot(shooter, vec3()), TANK.barrelLength),
      along(motion.velocity(shooter, vec3()), muzzleSpeed),
      gravity,
    );
    this.shells.set(shell, target);
    shell.getCollisionObservable().add(({ collidedAgainst }) => this.land(shell, collidedAgainst));
  }

  private land(shell: PhysicsBody, struck?: PhysicsBody): void {
    if (this.spent.has(shell)) return;
    this.spent.add(shell);
    this.shots++;
    if (struck === this.tanks[this.shells.get(shell) as number].body) this.hits++;
  }
}

function drive(tank: Tank): void {
  const { body, driver } = tank;
  const { position, rotationQuaternion } = body.transformNode;
  const facing = headingOf(rotationQuaternion as Quaternion);
  driver.steer({ x: position.x, z: position.z, heading: facing, speed: tank.speed }, 1);
  const { heading, speed } = driver.controls;
  const yawRate = wrapAngle(heading - facing) / TICK;
  if (Math.abs(yawRate - tank.yawRate) > 1e-3) {
    tank.yawRate = yawRate;
    body.setAngularVelocity(vector.set(0, yawRate, 0));
  }
  if (heading === tank.heading && speed === tank.speed) return;
  tank.heading = heading;
  tank.speed = speed;
  body.setLinearVelocity(vector.set(speed * Math.sin(heading), 0, speed * Math.cos(heading)));
}
