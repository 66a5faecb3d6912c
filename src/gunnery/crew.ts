import type { Battlefield } from "./battlefield.ts";
import type { Gun } from "./gun.ts";
import type { Random } from "./random.ts";
import type { Sensor } from "./sensor.ts";
import type { GunnerSettings } from "./settings.ts";

/** What each stage of one gunner's decision works with. */
export type Crew = {
  readonly field: Battlefield;
  readonly settings: GunnerSettings;
  readonly gun: Gun;
  readonly enemies: Sensor;
  /** Allies report their own motion, so it has no noise or delay. */
  readonly allies: Sensor;
  /** For the gunner's own errors. */
  readonly random: Random;
};
