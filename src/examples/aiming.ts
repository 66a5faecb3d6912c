// All of the game's aiming. Every other file is plain Babylon, and the rules of a tower defence.
import { GunnerBehavior, type GunnerShot } from "deflection/babylon";
import { createSquad } from "deflection/gunner";
import type { Creep } from "./creeps.ts";
import type { Tower } from "./tower.ts";

type OnFire = (shot: GunnerShot<Creep>) => void;

/** The towers share one reading of the creeps and all that they learn, and waste no shells on one that is done for. */
const allTowers = { squad: createSquad(), solver: "exact", predictor: "auto" } as const;
const furthestAlong = (creep: Creep) => creep.travelled;
const pathOf = (creep: Creep) => creep.positionIn;

export function arm({ base, turret, barrel, weapon }: Tower, creeps: Creep[], onFire: OnFire) {
  const gunner = new GunnerBehavior({ ...allTowers, ...weapon, turret, barrel, targets: () => creeps, onFire });
  base.addBehavior(gunner);
  return gunner;
}

/** After an upgrade or a new order. The turret, the reload and what was learned all stay as they are. */
export function instruct(gunner: GunnerBehavior<Creep>, tower: Tower, knowsRoad: boolean): void {
  const priority = tower.priority === "first" ? furthestAlong : tower.priority;
  gunner.configure({ ...tower.weapon, priority, pathOf: knowsRoad ? pathOf : undefined });
}
