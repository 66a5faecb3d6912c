import { clamp, toDegrees, toRadians, wrapAngle } from "../../math/scalar.ts";
import { clone, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { positionOf, velocityOf } from "../state/motion.ts";
import type { Units } from "../state/units.ts";
import type { CustomDriver, DrivenTank, DriverFactory } from "./custom-api.ts";
import type { CustomDriverSettings } from "./custom-settings.ts";
import { type Controls, type Driver, type DriverContext, type Pose, throttle } from "./driver.ts";

/** A user's module, and the unit that it drives. */
type Seat = { create: DriverFactory; state: { readonly tick: number; readonly units: Units }; unit: number };

/** Drives as a user's module asks, within the limits that the built-in drivers have. The module is given only copies. */
export function customDriver(
  { speed: topSpeed, turnRate, reaction }: CustomDriverSettings,
  context: DriverContext,
  { create, state, unit }: Seat,
): Driver {
  const { units } = state;
  const { start } = context;
  const controls: Controls = { heading: start.heading, speed: 0, height: start.height };
  const wanted = { ...controls };
  const mostTurn = toRadians(turnRate) * TICK;

  const readings = (pose: Pose) => ({
    time: (state.tick - 1) * TICK,
    position: positionOf(units, unit, vec3()),
    velocity: velocityOf(units, unit, vec3()),
    heading: toDegrees(pose.heading),
    speed: pose.speed,
    health: units.health[unit],
  });
  const describe = (pose: Pose, home: Vec3): DrivenTank => ({
    ...readings(pose),
    home,
    topSpeed,
    turnRate,
    mapSize: context.mapSize,
    incoming: () =>
      context
        .threats()
        .filter(({ age }) => age >= reaction)
        .map(({ shell, age, arrivesIn, point }) => ({ id: shell, age, arrivesIn, point: clone(point) })),
    nearestEnemy() {
      const enemy = context.nearestEnemy();
      return enemy ? { x: enemy.x, z: enemy.z } : null;
    },
    random: () => context.random.between(0, 1),
  });

  let tank: DrivenTank | undefined;
  let driver: CustomDriver | undefined;
  return {
    controls,
    steer(pose) {
      tank = tank ? Object.assign(tank, readings(pose)) : describe(pose, positionOf(units, unit, vec3()));
      driver ??= create(tank);
      const { heading, speed, height } = driver.steer();
      if (heading !== undefined) wanted.heading = toRadians(heading);
      if (speed !== undefined) wanted.speed = clamp(speed, -topSpeed, topSpeed);
      if (height !== undefined && start.height !== undefined) controls.height = height;
      controls.heading += clamp(wrapAngle(wanted.heading - controls.heading), -mostTurn, mostTurn);
      controls.speed = throttle(controls.speed, wanted.speed);
    },
  };
}
