import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { wrapAngle } from "../../../math/scalar.ts";
import { vec3 } from "../../../math/vec3.ts";
import { SHELL, TANK, TICK } from "../../../protocol/rules.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Driver, DriverContext } from "../../../sim/drivers/driver.ts";
import { createDriver, startOf } from "../../../sim/drivers/registry.ts";
import { Gunnery } from "../../../sim/gunnery/gunnery.ts";
import type { TankOrder } from "../../../sim/gunnery/loadout.ts";
import type { Havok } from "../../../sim/physics/havok.ts";
import { DRIVE_STRIDE, DriveField } from "../../../sim/state/drive.ts";
import {
  advanceMotion,
  completeMotion,
  facingOf,
  finishMotion,
  pivotOf,
  setPose,
  startMotion,
  velocityOf,
} from "../../../sim/state/motion.ts";
import { createState, type SimState } from "../../../sim/state/state.ts";
import { rebuildGrid, UnitStatus } from "../../../sim/state/units.ts";
import { steer } from "../../../sim/systems/steer.ts";
import { BabylonWorld } from "./world.ts";

/** A tank's body, and what was last set on it. */
type Tank = { body: PhysicsBody; heading: number; yawRate: number; speed: number; velocity: Vector3 };

const vector = new Vector3();

/**
 * The benchmark's battle as a Babylon game usually has it: the plugin steps Havok and moves the nodes, a shell is made
 * when fired and disposed of at its first contact, and contact events say what it hit. Gunners, drivers with their
 * manoeuvres, and the grid are the sim's own, and velocities are set only when they change. Its nodes serve as its frame.
 */
export class BaselineBattle {
  shots = 0;
  hits = 0;
  /** Each shell in the air, and its target. */
  readonly shells = new Map<PhysicsBody, number>();
  readonly state: SimState;
  readonly drivers: Driver[];
  private readonly world: BabylonWorld;
  private readonly tanks: Tank[];
  private readonly gunnery: Gunnery;
  private readonly spent = new Set<PhysicsBody>();

  constructor(scenario: Scenario, havok: Havok) {
    const { size } = scenario.world.terrain;
    const state = createState(scenario);
    // The plugin has Havok take four substeps.
    state.air.integratorStep = TICK / 4;
    this.state = state;
    this.world = new BabylonWorld(havok, size, scenario.world.bodies === "keyframed");
    // A patrol asks nothing of its surroundings.
    this.drivers = scenario.tanks.map((tank) => createDriver(tank.driver, { start: startOf(tank) } as DriverContext));
    this.tanks = scenario.tanks.map(({ position: [x, z] }, unit) => {
      const { heading, speed } = this.drivers[unit].controls;
      const body = this.world.addTank(x, z, heading);
      const { position, rotationQuaternion } = body.transformNode;
      const velocity = new Vector3(speed * Math.sin(heading), 0, speed * Math.cos(heading));
      startMotion(state.units, unit, position, rotationQuaternion as Quaternion, velocity);
      return { body, heading: Number.NaN, yawRate: 0, speed, velocity };
    });
    state.units.status.fill(UnitStatus.alive);
    rebuildGrid(state.units);
    this.gunnery = new Gunnery(state, {
      size,
      isLevel: true,
      groundAt: () => 0,
      blocked: (_, to) => (to.y < SHELL.radius ? 1 : -1),
    });
  }

  tick(): void {
    const { state, spent, tanks } = this;
    const { units } = state;
    state.tick++;
    steer(this);
    for (let unit = 0; unit < tanks.length; unit++) this.drive(unit);
    this.world.step();
    for (const shell of this.shells.keys()) if (shell.transformNode.position.y < -TANK.length) this.land(shell);
    for (const shell of spent) {
      this.shells.delete(shell);
      shell.transformNode.dispose();
    }
    spent.clear();
    advanceMotion(units);
    for (let unit = 0; unit < tanks.length; unit++) {
      const { body, velocity } = tanks[unit];
      setPose(units, unit, body.transformNode.position, body.transformNode.rotationQuaternion as Quaternion);
      completeMotion(units, unit, velocity);
    }
    finishMotion(units, units.topSpeed * TICK);
    const orders: TankOrder[] = [];
    this.gunnery.update(true, state.commands, orders);
    for (const order of orders) this.fire(order);
  }

  private drive(unit: number): void {
    const { units, drive } = this.state;
    const tank = this.tanks[unit];
    const heading = drive.rows[unit * DRIVE_STRIDE + DriveField.heading];
    const speed = drive.rows[unit * DRIVE_STRIDE + DriveField.speed];
    const isStraight = heading === tank.heading;
    if (!isStraight || tank.yawRate !== 0) {
      const wanted = wrapAngle(heading - facingOf(units, unit)) / TICK;
      const yawRate = Math.abs(wanted) < 1e-3 ? 0 : wanted;
      if (yawRate !== tank.yawRate) tank.body.setAngularVelocity(vector.set(0, yawRate, 0));
      tank.yawRate = yawRate;
    }
    if (isStraight && speed === tank.speed) return;
    tank.heading = heading;
    tank.speed = speed;
    tank.body.setLinearVelocity(tank.velocity.set(speed * Math.sin(heading), 0, speed * Math.cos(heading)));
  }

  private fire({ shooter, direction, muzzleSpeed, gravity, target }: TankOrder): void {
    const { units } = this.state;
    const along = ({ x, y, z }: typeof direction, metres: number): Vector3 =>
      new Vector3(x + direction.x * metres, y + direction.y * metres, z + direction.z * metres);
    const shell = this.world.addShell(
      along(pivotOf(units, shooter, vec3()), TANK.barrelLength),
      along(velocityOf(units, shooter, vec3()), muzzleSpeed),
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
