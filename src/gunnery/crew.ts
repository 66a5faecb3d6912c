import type { Mount } from "../ballistics/angles.ts";
import { ZERO } from "../math/vec3.ts";
import type { Battlefield } from "./battlefield.ts";
import { Breech } from "./breech.ts";
import type { Gun } from "./gun.ts";
import { createRandom, type Random } from "./random.ts";
import type { Sensor, Sensors } from "./sensor.ts";
import type { GunnerSettings } from "./settings.ts";

/** What each stage of one gunner's decision works with. */
export type Crew = {
  readonly field: Battlefield;
  readonly settings: GunnerSettings;
  readonly gun: Gun;
  /** The gun's motion as the solver is told it. */
  readonly mount: Required<Mount>;
  readonly breech: Breech;
  readonly enemies: Sensor;
  /** Allies report their own motion, so it has no noise or delay. */
  readonly allies: Sensor;
  /** For the gunner's own errors. */
  readonly random: Random;
};

export function createCrew(
  gun: Gun,
  settings: GunnerSettings,
  field: Battlefield,
  sensors: Sensors,
  seed: number,
): Crew {
  return {
    field,
    settings,
    gun,
    mount: settings.bugs.forgetsOwnVelocity ? { rotation: gun.rotation, inheritedVelocity: ZERO } : gun,
    breech: new Breech(settings),
    enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
    allies: sensors.withQuality(0, 0),
    random: createRandom(seed, "gunner", gun.tank),
  };
}
