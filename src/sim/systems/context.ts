import type { Driver } from "../drivers/driver.ts";
import type { DriverSenses } from "../drivers/senses.ts";
import type { Gunnery } from "../gunnery/gunnery.ts";
import type { Physics } from "../physics/physics.ts";
import type { SimState } from "../state/state.ts";

/** What a system works on: the state, Havok's worlds, and the minds of the units. */
export type SimContext = {
  readonly state: SimState;
  readonly physics: Physics;
  readonly senses: DriverSenses;
  /** By unit. */
  readonly drivers: Driver[];
  readonly gunnery: Gunnery;
};
