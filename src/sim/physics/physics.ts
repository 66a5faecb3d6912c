import type { SimState } from "../state/state.ts";
import { DebrisBodies } from "./debris-bodies.ts";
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
  readonly debris: DebrisBodies;
  readonly hullProbes: HullProbes;
};

export function createPhysics(havok: Havok, { units, terrain, cover, settings }: SimState): Physics {
  const hulls = new HullBodies(havok, units, cover, settings.world.bodies === "keyframed");
  const shells = new ShellBodies(havok, settings.world.gravity);
  const scenery = new SceneryBodies(havok, terrain, cover);
  return {
    havok,
    hulls,
    shells,
    scenery,
    debris: new DebrisBodies(scenery.world, units),
    hullProbes: new HullProbes(havok),
  };
}
