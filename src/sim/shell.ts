import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { WeaponName } from "../protocol/scene.ts";
import type { NearestPass } from "./nearest-pass.ts";
import type { Body } from "./physics/world.ts";
import type { Weapon } from "./weapons/weapon.ts";

export type Shell = {
  readonly number: number;
  readonly shooter: number;
  readonly target: number;
  readonly plan: Solution;
  readonly weaponName: WeaponName;
  readonly weapon: Weapon;
  readonly damage: number;
  /** m/s², and 1/s. A planted bug makes these differ from the plan's. */
  readonly gravity: number;
  readonly damping: number;
  readonly body: Body;
  /** Ticks flown. */
  age: number;
  /** Its centre before the latest step, and after it. */
  readonly previous: Vec3;
  readonly position: Vec3;
  /** Its velocity in double precision. Havok holds one in single. */
  readonly velocity: Vec3;
  readonly pass: NearestPass;
};
