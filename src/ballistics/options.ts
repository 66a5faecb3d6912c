import type { Vec3 } from "../math/vec3.ts";

export type Target = { position: Vec3; velocity?: Vec3; acceleration?: Vec3 };

/** Where a target will be in `time` seconds. It may fill and return `out`, or return any other vector. */
export type Path = (time: number, out: Vec3) => Vec3;

/** "low" is the earliest intercept and "high" the latest. */
export type Arc = "low" | "high";

export type GunOptions = {
  /** The muzzle, or the pivot when there is a `barrelLength`. */
  origin: Vec3;
  /** m/s², downward. 9.81 by default. */
  gravity?: number;
  /** m/s that the shell gets from a moving gun; `speed` is relative to it. */
  inheritedVelocity?: Vec3;
  /** Metres from the pivot to the muzzle. */
  barrelLength?: number;
  /** Seconds: the substep h of a semi-implicit Euler engine, whose drop is g·t·(t + h)/2. */
  integratorStep?: number;
};

/** What each solver takes beyond the gun and the target. */
export type SolverSettings = {
  compensated: { /** m/s, before lift is added. */ speed: number };
  exact: { /** m/s. */ speed: number; arc?: Arc };
  apex: { /** m/s, before lift is added. */ speed: number /** Metres above the arc's higher end. */; maxApex: number };
  timed: { /** Seconds of flight. */ time: number };
  drag: { /** m/s. */ speed: number /** 1/m. */; drag?: number /** m/s. */; wind?: Vec3; arc?: Arc };
};

export type SolverName = keyof SolverSettings;

export type SolverOptions<Name extends SolverName> = GunOptions & SolverSettings[Name] & { target: Target };

/** A solver's name with its settings. */
export type SolverChoice = { [Name in SolverName]: { solver: Name } & SolverSettings[Name] }[SolverName];
