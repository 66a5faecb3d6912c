import type { Arc, Path } from "../ballistics/options.ts";
import { quat } from "../math/quat.ts";
import type { Random } from "../math/random.ts";
import { sphere } from "../math/shape.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import type { Battlefield, Mount } from "./battlefield.ts";
import type { Ballistics, Tactics } from "./config.ts";
import { ReloadState } from "./reload.ts";
import { Turret } from "./turret.ts";

/** One object that serves every solver. It follows the mount, and each solve first fills in its arc and target or path. */
export type SolverInput = Ballistics & {
  origin: Vec3;
  inheritedVelocity: Vec3;
  arc: Arc;
  target: { position: Vec3; velocity: Vec3 };
  path: Path | undefined;
  maxTime: number | undefined;
  timeHint: number;
};

/** What each stage of one gunner's decision works with. */
export type GunnerContext<Unit> = {
  readonly field: Battlefield<Unit>;
  readonly tactics: Tactics;
  readonly solverInput: SolverInput;
  readonly mount: Mount;
  readonly turret: Turret;
  readonly reloadState: ReloadState;
  /** For the gunner's own errors. */
  readonly random: Random;
};

const POINT = /* @__PURE__ */ sphere(0);

/** Weapons that share one turret pass it in. */
export function createContext<Unit>(
  field: Battlefield<Unit>,
  tactics: Tactics,
  ballistics: Ballistics,
  random: Random,
  turret: Turret = new Turret(tactics),
): GunnerContext<Unit> {
  const mount = { pivot: vec3(), rotation: quat(), velocity: vec3(), turnRate: 0, centre: vec3(), shape: POINT };
  const solverInput: SolverInput = {
    ...ballistics,
    origin: mount.pivot,
    inheritedVelocity: mount.velocity,
    arc: "low",
    target: { position: vec3(), velocity: vec3() },
    path: undefined,
    maxTime: undefined,
    timeHint: 0,
  };
  return { field, tactics, solverInput, mount, turret, reloadState: new ReloadState(tactics), random };
}
