import type { Ground } from "../../gunner/battlefield.ts";
import type { Turrets } from "../../gunner/mount/turrets.ts";
import type { Vec3 } from "../../math/vec3.ts";
import type { Air } from "../air.ts";
import type { Shells } from "../state/shells.ts";
import type { Units } from "../state/units.ts";

export interface Scenery extends Ground {
  /** Metres along the map's side. */
  readonly size: number;
  /** The fraction of a straight path that a shell flies before it comes close to ground or an obstacle; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number;
  /** The same, if all the cover that can break were gone. */
  blockedForGood?(from: Vec3, to: Vec3): number;
}

/** The part of a run's state that its gunnery works with. */
export type GunneryState = {
  readonly tick: number;
  readonly settings: { readonly seed: number; readonly world: { readonly visibility?: number } };
  readonly air: Readonly<Air>;
  readonly units: Units;
  readonly shells: Shells;
  readonly turrets: Turrets;
};
