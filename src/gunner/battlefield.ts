import type { Quat } from "../math/quat.ts";
import type { Vec3 } from "../math/vec3.ts";

/** The tanks as anyone on the field can see them now. A tank is an index. */
export interface VisibleTanks {
  readonly count: number;
  /** m/s: the fastest tank's speed. */
  readonly topSpeed: number;
  /** Metres: no hull has reached higher than this in the last tick. */
  readonly top: number;
  team(tank: number): number;
  /** Whether it is on the field, if only as a wreck. `near` finds no others. */
  isPresent(tank: number): boolean;
  isAlive(tank: number): boolean;
  /** The hull's centre. */
  position(tank: number, out: Vec3): Vec3;
  velocity(tank: number, out: Vec3): Vec3;
  rotation(tank: number, out: Quat): Quat;
  /** m/s along its heading. */
  speed(tank: number): number;
  /** Radians by which its heading grew in the last tick. */
  turned(tank: number): number;
  /** Fills `found` with every tank within `reach` of a point along x and z, and some a little further. */
  near(x: number, z: number, reach: number, found: number[]): number[];
}

export interface Scenery {
  /** Metres along the map's side. */
  readonly size: number;
  readonly isLevel: boolean;
  groundAt(x: number, z: number): number;
  /** The fraction of a straight path that a shell flies before it comes close to ground or an obstacle; −1 if it is clear. */
  blocks(from: Vec3, to: Vec3): number;
}

export type Air = { gravity: number; drag: number; wind: Vec3; integratorStep: number };

/** All that a gunner may know. There is no way from here to a route, a driver or the future. */
export interface Battlefield {
  readonly tick: number;
  readonly tanks: VisibleTanks;
  readonly scenery: Scenery;
  readonly air: Readonly<Air>;
}
