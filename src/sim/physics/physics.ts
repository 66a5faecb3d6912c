import type { SimState } from "../state/state.ts";
import type { Havok } from "./havok.ts";
import { HullBodies } from "./hull-bodies.ts";
import { HullProbes } from "./probe.ts";
import { SceneryBodies } from "./scenery.ts";
import { ShellBodies } from "./shell-bodies.ts";

/** One run's Havok worlds: two that move, and those that shells are cast against. */
export type Physics = {
  readonly havok: Havok;
  readonly hulls: HullBodies;
  readonly shells: ShellBodies;
  readonly scenery: SceneryBodies;
  readonly hullProbes: HullProbes;
};

export function createPhysics(havok: Havok, { units, terrain, obstacles, settings }: SimState): Physics {
  return {
    havok,
    hulls: new HullBodies(havok, units, obstacles, settings.world.bodies === "keyframed"),
    shells: new ShellBodies(havok, settings.world.gravity),
    scenery: new SceneryBodies(havok, terrain, obstacles),
    hullProbes: new HullProbes(havok),
  };
}
