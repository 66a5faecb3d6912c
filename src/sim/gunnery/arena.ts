import type { Ground } from "../../gunner/battlefield.ts";
import type { Vec3 } from "../../math/vec3.ts";
import type { Air } from "../air.ts";
import type { TankMotion } from "../motion.ts";

export interface Scenery extends Ground {
  /** Metres along the map's side. */
  readonly size: number;
  /** The fraction of a straight path that a shell flies before it comes close to ground or an obstacle; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number;
}

/** What the gunners of one battle can see. There is no way from here to a route, a driver or the future. */
export type Arena = {
  readonly tick: number;
  readonly motion: TankMotion;
  readonly scenery: Scenery;
  readonly air: Readonly<Air>;
  /** Infinity for a tank that cannot be harmed. */
  health(tank: number): number;
};
