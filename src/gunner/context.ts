import type { Mount } from "../ballistics/angles.ts";
import { ZERO } from "../math/vec3.ts";
import type { GunnerSettings } from "../sim/gunnery/settings.ts";
import { createRandom, type Random } from "../sim/random.ts";
import type { Sensor, Sensors } from "../tracking/sensor.ts";
import type { Battlefield } from "./battlefield.ts";
import type { Gun } from "./gun.ts";
import { ReloadState } from "./reload.ts";

/** What each stage of one gunner's decision works with. */
export type GunnerContext = {
  readonly field: Battlefield;
  readonly settings: GunnerSettings;
  readonly gun: Gun;
  /** The gun's motion as the solver is told it. */
  readonly mount: Required<Mount>;
  readonly reloadState: ReloadState;
  readonly enemies: Sensor;
  /** Allies report their own motion, so it has no noise or delay. */
  readonly allies: Sensor;
  /** For the gunner's own errors. */
  readonly random: Random;
};

export function createContext(
  gun: Gun,
  settings: GunnerSettings,
  field: Battlefield,
  sensors: Sensors,
  seed: number,
): GunnerContext {
  return {
    field,
    settings,
    gun,
    mount: settings.bugs.forgetsOwnVelocity ? { rotation: gun.rotation, inheritedVelocity: ZERO } : gun,
    reloadState: new ReloadState(settings),
    enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
    allies: sensors.withQuality(0, 0),
    random: createRandom(seed, "gunner", gun.tank),
  };
}
