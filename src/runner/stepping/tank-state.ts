import { toDegrees, toRadians, wrapAngle } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { incomingOf, nearestEnemyOf, readingsOf } from "../../sim/drivers/custom-readings.ts";
import type { Surroundings } from "../../sim/drivers/driver.ts";
import { heightOf, spotOf } from "../../sim/place.ts";
import type { Sim } from "../../sim/sim.ts";
import { UnitStatus } from "../../sim/state/units.ts";
import type { IncomingShell, TankState } from "../api.ts";

const STATUS_NAMES = Object.keys(UnitStatus) as TankState["status"][];

/** What a tank sensed at one moment. These are methods of a class, so that a state can be cloned and compared as data. */
class Sensed {
  readonly #shells: IncomingShell[];
  readonly #enemy: ReturnType<TankState["nearestEnemy"]>;

  constructor(surroundings: Surroundings, reaction: number, isWaiting: boolean) {
    this.#shells = incomingOf(surroundings, reaction);
    this.#enemy = isWaiting ? null : nearestEnemyOf(surroundings);
  }

  incoming(): IncomingShell[] {
    return this.#shells;
  }

  nearestEnemy(): ReturnType<TankState["nearestEnemy"]> {
    return this.#enemy;
  }
}

/** A tank that has yet to enter has no body, so it is shown where the scenario puts it. */
function entrance({ state: { units }, physics }: Sim, unit: number): Pick<TankState, "position" | "heading"> {
  const { position, heading } = units.settings[unit];
  const { x, z } = spotOf(position);
  const y = heightOf(position) ?? physics.scenery.groundAt(x, z) + units.shapes[unit].half.y;
  return { position: vec3(x, y, z), heading: toDegrees(wrapAngle(toRadians(heading))) };
}

export function tankStateOf(sim: Sim, unit: number, surroundings: Surroundings): TankState {
  const { units, tick } = sim.state;
  const { team, driver } = units.settings[unit];
  const status = STATUS_NAMES[units.status[unit]];
  const isWaiting = status === "waiting";
  const sensed = new Sensed(surroundings, driver?.kind === "custom" ? driver.reaction : 0, isWaiting);
  return Object.assign(sensed, { team, status }, readingsOf(units, unit, tick), isWaiting ? entrance(sim, unit) : {});
}
