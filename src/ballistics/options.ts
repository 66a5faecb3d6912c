import type { Vec3 } from "../math/vec3.ts";

/** A vector that a caller gives. Without `z` it is read as z = 0, for 2D games. */
export type VectorLike = { x: number; y: number; z?: number };

export type Target<Vector extends VectorLike = Vec3> = { position: Vector; velocity?: Vector; acceleration?: Vector };

/** Where a target will be in `time` seconds. It may fill and return `out`, or return any other vector. */
export type Path<Vector extends VectorLike = Vec3> = (time: number, out: Vec3) => Vector;

/** "low" is the earliest intercept and "high" the latest. */
export type Arc = "low" | "high";

/** How a physics engine moves a free body. `engines` gives these for the engines it knows. */
export type Integration = {
  /** Seconds: the substep h of a semi-implicit Euler engine, whose drop is g·t·(t + h)/2. */
  integratorStep: number;
  /** 1/s: acceleration gains −k·v. */
  linearDamping: number;
  /** Seconds by which the engine's damping lags that law: half a step if it damps after moving, minus that if before. */
  dampingDelay: number;
};

export type GunOptions = Partial<Integration> & {
  /** The muzzle, or the pivot when there is a `barrelLength`. */
  origin: VectorLike;
  /** m/s²: a magnitude along −y, or a vector in any direction. 9.81 by default. */
  gravity?: number | VectorLike;
  /** m/s that the shell gets from a moving gun; `speed` is relative to it. */
  inheritedVelocity?: VectorLike;
  /** Metres from the pivot to the muzzle. */
  barrelLength?: number;
  /** Seconds: an intercept after a longer flight is passed over. Along a path it is 60 by default. */
  maxTime?: number;
  /** An intercept at a smaller y is passed over, whichever way gravity points. */
  minHeight?: number;
};

/** What each solver takes beyond the gun and the target. */
export type SolverSettings = {
  compensated: { /** m/s, before lift is added. */ speed: number };
  exact: { /** m/s. */ speed: number; arc?: Arc };
  apex: { /** m/s, before lift is added. */ speed: number /** Metres above the arc's higher end. */; maxApex: number };
  timed: { /** Seconds of flight. */ time: number };
  drag: { /** m/s. */ speed: number /** 1/m. */; drag?: number /** m/s. */; wind?: VectorLike; arc?: Arc };
  rocket: SolverSettings["drag"] & { /** m/s² along the barrel's direction at launch. */ thrust: number };
};

export type SolverName = keyof SolverSettings;

/** The solvers for a shell with no motor. */
export type UnpoweredSolverName = Exclude<SolverName, "rocket">;

export type SolverOptions<Name extends SolverName> = GunOptions & SolverSettings[Name] & { target: Target<VectorLike> };

/** A solver's name with its settings. */
export type SolverChoice = { [Name in SolverName]: { solver: Name } & SolverSettings[Name] }[SolverName];
