// Published with `deflection/sim`: what is exported here is kept from release to release.
import type { Vec3 } from "../../math/vec3.ts";

/** A shell that is aimed at this tank. */
export type IncomingShell = {
  /** The same on every tick of its flight. */
  id: number;
  /** Seconds since its launch, and until it arrives. */
  age: number;
  arrivesIn: number;
  /** Where its gunner expects the tank to be then. */
  point: Vec3;
};

/** The tank that a driver drives, in metres, seconds and degrees. The same object is updated every tick. */
export interface DrivenTank {
  /** Seconds since the run began. */
  readonly time: number;
  /** Of the hull's centre. */
  readonly position: Readonly<Vec3>;
  readonly velocity: Readonly<Vec3>;
  /** −180 to 180: 0 is +z and 90 is +x. */
  readonly heading: number;
  /** Along the heading; negative in reverse. */
  readonly speed: number;
  readonly health: number;
  /** Where it started. */
  readonly home: Readonly<Vec3>;
  /** The limits that the scenario sets: m/s, and degrees a second. */
  readonly topSpeed: number;
  readonly turnRate: number;
  /** The length of the map's side. Its middle is at the origin. */
  readonly mapSize: number;
  /** The shells aimed at it that have flown for at least the scenario's `reaction`. */
  incoming(): IncomingShell[];
  /** Where the nearest living enemy was, up to a quarter of a second ago. */
  nearestEnemy(): { x: number; z: number } | null;
  /** From 0 up to 1, by the scenario's seed, so that a run can be repeated. */
  random(): number;
}

/** What a driver wants. The tank gets there as fast as its limits allow, and whatever is left out stays as last given. */
export type Steering = {
  heading?: number;
  speed?: number;
  /** The y to fly at. A tank on the ground ignores it. */
  height?: number;
};

export interface CustomDriver {
  /** Called on every tick, 60 times a second. */
  steer(): Steering;
}

/** Called once for each tank, on its first tick. */
export type DriverFactory = (tank: DrivenTank) => CustomDriver;

/** A file that `--driver` and the sandbox's editor can run. */
export type DriverModule = { apiVersion: 1; default: DriverFactory };
