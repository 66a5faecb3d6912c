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
    breech: new Breech(settings),
    enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
    allies: sensors.withQuality(0, 0),
    random: createRandom(seed, "gunner", gun.tank),
  };
}
