// All of the game's aiming. Every other file is plain Babylon, and the rules of a tower defence.
import { GunnerBehavior, type GunnerShot } from "deflection/babylon";
import { createSquad } from "deflection/gunner";
import type { Creep } from "./creeps.ts";
import type { Tower } from "./tower.ts";

/** The towers share one reading of the creeps and all that they learn, and waste no shells on one that is done for. */
const squad = createSquad();
const furthestAlong = (creep: Creep) => creep.travelled;
const pathOf = (creep: Creep) => creep.positionIn;

export function arm(tower: Tower, creeps: Creep[], onFire: (shot: GunnerShot<Creep>) => void): GunnerBehavior<Creep> {
  const { turret, barrel, weapon } = tower;
  const gunner = new GunnerBehavior({
    ...weapon,
    turret,
    barrel,
    squad,
    targets: () => creeps,
    onFire,
    solver: "exact",
    predictor: "auto",
  });
  tower.base.addBehavior(gunner);
  return gunner;
}

/** After an upgrade or a new order. The turret, the reload and what was learned all stay as they are. */
export function instruct(gunner: GunnerBehavior<Creep>, { weapon, priority }: Tower, knowsRoad: boolean): void {
  gunner.configure({
    ...weapon,
    priority: priority === "first" ? furthestAlong : priority,
    pathOf: knowsRoad ? pathOf : undefined,
  });
}
