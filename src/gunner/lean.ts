// Published as `deflection/lean`: what is exported here is kept from release to release.
import { compensated } from "../ballistics/solvers/registry.ts";
import { learned as learnedModel } from "../tracking/predictors/learned.ts";
import { adaptModule } from "../tracking/predictors/module-adapter.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import { auto as autoModel } from "../tracking/predictors/registry.ts";
import { direct as directModel, linear as linearModel } from "../tracking/predictors/straight.ts";
import { turn as turnModel } from "../tracking/predictors/turn.ts";
import type { BuiltInPredictor, Gunner, GunnerOptions } from "./api.ts";
import type { Kit } from "./options.ts";
import type { TargetState } from "./squad/frame.ts";
import { Member } from "./squad/member.ts";

export { apex, compensated, drag, exact, rocket, timed } from "../ballistics/solvers/registry.ts";
export { createSquad } from "./squad/squad.ts";

export const direct: BuiltInPredictor = { createModel: directModel };
export const linear: BuiltInPredictor = { createModel: linearModel };
export const turn: BuiltInPredictor = { createModel: turnModel };
export const learned: BuiltInPredictor = { createModel: learnedModel };
export const auto: BuiltInPredictor = { createModel: autoModel };

/** A predictor module's default export, as a value for `predictor`. */
export function fromModule(create: PredictorFactory): BuiltInPredictor {
  return { createModel: adaptModule(create) };
}

function missing(option: string, name: unknown): never {
  const value = typeof name === "string" ? name : "fromModule(…)";
  throw new RangeError(`${option} needs a value here: import ${value} from "deflection/lean", and pass that`);
}

const LEAN_KIT: Kit = {
  predictor: (name) => (name === "linear" ? linearModel : missing("predictor", name)),
  solver: (name) => (name === "compensated" ? compensated : missing("solver", name)),
};

/** The same gunner as in `deflection/gunner`. It brings only `linear` and `compensated`: pass any other as a value. */
export function createGunner<Target = TargetState>(options: GunnerOptions<Target>): Gunner {
  return new Member(options, LEAN_KIT);
}
