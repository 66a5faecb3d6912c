import { solverNamed } from "../ballistics/solvers/registry.ts";
import { readPredictor } from "../tracking/predictors/registry.ts";
import type { Gunner, GunnerOptions } from "./api.ts";
import type { Kit } from "./options.ts";
import type { TargetState } from "./squad/frame.ts";
import { Member } from "./squad/member.ts";

/** Every predictor and solver, by name. */
export const FULL_KIT: Kit = { predictor: readPredictor, solver: solverNamed };

/** Bad options throw a RangeError that names the option. */
export function createGunner<Target = TargetState>(options: GunnerOptions<Target>): Gunner {
  return new Member(options, FULL_KIT);
}
