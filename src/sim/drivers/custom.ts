import { clamp, toRadians, wrapAngle } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { positionOf } from "../state/motion.ts";
import type { Units } from "../state/units.ts";
import type { CustomDriver, DrivenTank } from "./custom-api.ts";
import { incomingOf, nearestEnemyOf, readingsOf } from "./custom-readings.ts";
import type { CustomDriverSettings } from "./custom-settings.ts";
import { type Controls, type Driver, type DriverContext, throttle } from "./driver.ts";

/** A `DriverFactory` that may also ask which unit it drives. */
export type UnitDriverFactory = (tank: DrivenTank, unit: number) => CustomDriver;

/** A user's module, and the unit that it drives. */
type Seat = { create: UnitDriverFactory; state: { readonly tick: number; readonly units: Units }; unit: number };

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

  // The tick that is being steered has been counted, but has not yet happened.
  const readings = () => readingsOf(units, unit, state.tick - 1);
  const describe = (): DrivenTank => ({
    ...readings(),
    home: positionOf(units, unit, vec3()),
    topSpeed,
    turnRate,
    mapSize: context.mapSize,
    incoming: () => incomingOf(context, reaction),
    nearestEnemy: () => nearestEnemyOf(context),
    random: () => context.random.between(0, 1),
  });

  let tank: DrivenTank | undefined;
  let driver: CustomDriver | undefined;
  return {
    controls,
    steer() {
      tank = tank ? Object.assign(tank, readings()) : describe();
      driver ??= create(tank, unit);
      const { heading, speed, height } = driver.steer();
      if (heading !== undefined) wanted.heading = toRadians(heading);
      if (speed !== undefined) wanted.speed = clamp(speed, -topSpeed, topSpeed);
      if (height !== undefined && start.height !== undefined) controls.height = height;
      controls.heading += clamp(wrapAngle(wanted.heading - controls.heading), -mostTurn, mostTurn);
      controls.speed = throttle(controls.speed, wanted.speed);
    },
  };
}
