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
  compensated: {
    /** m/s, nominal: lift is added to it, so the shell leaves faster. 20 leaves at 53 for a target 200 m away. */
    speed: number;
  };
  exact: { /** m/s at the muzzle. */ speed: number; arc?: Arc };
  apex: SolverSettings["compensated"] & { /** Metres above the arc's higher end. */ maxApex: number };
  timed: { /** Seconds of flight. */ time: number };
  drag: SolverSettings["exact"] & {
    /** 1/m. */
    drag?: number;
    /** m/s. It acts through `drag`. */
    wind?: VectorLike;
  };
  rocket: SolverSettings["drag"] & { /** m/s² along the barrel's direction at launch. */ thrust: number };
};

export type SolverName = keyof SolverSettings;

/** The solvers for a shell with no motor. */
export type UnpoweredSolverName = Exclude<SolverName, "rocket">;

export type SolverOptions<Name extends SolverName> = GunOptions & SolverSettings[Name] & { target: Target<VectorLike> };

/** A solver's settings. Without its name, they imply the plainest solver that takes them all. */
export type SolverChoice = { [Name in SolverName]: { solver?: Name } & SolverSettings[Name] }[SolverName];
