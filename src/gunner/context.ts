import type { Arc, Path } from "../ballistics/options.ts";
import type { Solver } from "../ballistics/solvers/registry.ts";
import { quat } from "../math/quat.ts";
import type { Random } from "../math/random.ts";
import { sphere } from "../math/shape.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import type { HitCap } from "./aim/hit-cap.ts";
import type { Battlefield, MountMotion } from "./battlefield.ts";
import type { Ballistics, Tactics } from "./config.ts";
import { Barrel } from "./mount/barrel.ts";
import { ReloadState } from "./mount/reload.ts";

/** One object that serves every solver. Each solve first fills in the gun, the arc, and the target or path. */
export type SolverInput = Ballistics & {
  origin: Vec3;
  inheritedVelocity: Vec3;
  arc: Arc;
  target: { position: Vec3; velocity: Vec3 };
  path: Path | undefined;
  maxTime: number | undefined;
  timeHint: number;
};

/** A kind of gun. Gunners that take turns can share one: its `solverInput` and `mount` are filled in afresh for each. */
export type Gun = {
  readonly tactics: Tactics;
  solver: Solver;
  readonly solverInput: SolverInput;
  readonly mount: MountMotion;
};

/** What each stage of one gunner's decision works with. */
export type GunnerContext = Gun & {
  readonly field: Battlefield;
  readonly turret: Barrel;
  readonly reloadState: ReloadState;
  /** For the gunner's own errors. */
  readonly random: Random;
  /** Made when it first aims with a `maxHitRate`. */
  hitCap?: HitCap;
};

export function createGun(tactics: Tactics, ballistics: Ballistics, solver: Solver): Gun {
  const mount = { pivot: vec3(), rotation: quat(), velocity: vec3(), turnRate: 0, centre: vec3(), shape: sphere(0) };
  const solverInput: SolverInput = {
    ...ballistics,
    origin: vec3(),
    inheritedVelocity: vec3(),
    arc: "low",
    target: { position: vec3(), velocity: vec3() },
    path: undefined,
    maxTime: undefined,
    timeHint: 0,
  };
  return { tactics, solver, solverInput, mount };
}

/** `loadedAt` is when its first shell is, in seconds. Weapons that share one turret pass it in. */
export function createContext(
  field: Battlefield,
  { tactics, solver, solverInput, mount }: Gun,
  loadedAt: number,
  random: Random,
  turret: Barrel = new Barrel(tactics),
): GunnerContext {
  return {
    field,
    tactics,
    solver,
    solverInput,
    mount,
    turret,
    reloadState: new ReloadState(tactics, loadedAt),
    random,
  };
}
