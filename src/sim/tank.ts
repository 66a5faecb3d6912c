import type { Gun } from "../gunnery/gun.ts";
import type { Gunner } from "../gunnery/gunner.ts";
import type { ManualGunner } from "../gunnery/manual.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Driver } from "./drivers/driver.ts";
import type { Body } from "./physics/world.ts";
import type { TankSettings } from "./settings.ts";

export type Tank = {
  readonly index: number;
  readonly settings: TankSettings;
  readonly body: Body;
  driver: Driver;
  gun: Gun | undefined;
  gunner: Gunner | undefined;
  manual: ManualGunner | undefined;
  state: "waiting" | "present" | "gone";
  health: number;
  invulnerable: boolean;
  /** The velocity that it went into the last step with. */
  readonly driven: Vec3;
  /** m/s along its heading. */
  speed: number;
  /** Radians a second, as last set. */
  yawRate: number;
  /** m/s that hits have given it since the last step. */
  readonly knock: Vec3;
};
