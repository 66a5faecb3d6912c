// What users' code is shown of a tank, as a driver module or between steps. All of it is copied.
import { toDegrees } from "../../math/scalar.ts";
import { clone, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { facingOf, positionOf, speedOf, velocityOf } from "../state/motion.ts";
import type { Units } from "../state/units.ts";
import type { DrivenTank, IncomingShell } from "./custom-api.ts";
import type { Surroundings } from "./driver.ts";

type Readings = Pick<DrivenTank, "time" | "position" | "velocity" | "heading" | "speed" | "health">;

/** `ticks` have been simulated. */
export function readingsOf(units: Units, unit: number, ticks: number): Readings {
  return {
    time: ticks * TICK,
    position: positionOf(units, unit, vec3()),
    velocity: velocityOf(units, unit, vec3()),
    heading: toDegrees(facingOf(units, unit)),
    speed: speedOf(units, unit),
    health: units.health[unit],
  };
}

/** The shells that have flown for at least `reaction` seconds. */
export function incomingOf(surroundings: Surroundings, reaction: number): IncomingShell[] {
  return surroundings
    .threats()
    .filter(({ age }) => age >= reaction)
    .map(({ shell, age, arrivesIn, point }) => ({ id: shell, age, arrivesIn, point: clone(point) }));
}

export function nearestEnemyOf(surroundings: Surroundings): ReturnType<DrivenTank["nearestEnemy"]> {
  const enemy = surroundings.nearestEnemy();
  return enemy ? { x: enemy.x, z: enemy.z } : null;
}
