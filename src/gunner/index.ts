// Published as `deflection/gunner`: what is exported here is kept from release to release.
export { type Diagnosis, diagnose, type Sample } from "../ballistics/diagnosis/diagnose.ts";
export type { AngleLimits } from "../ballistics/mount/limits.ts";
export type { SolverName, VectorLike } from "../ballistics/options.ts";
export type { Solution } from "../ballistics/shot.ts";
export type { Quat } from "../math/quat.ts";
export type { Vec3 } from "../math/vec3.ts";
export { createTracker, type TargetTracker, type TrackerOptions } from "../tracking/create-tracker.ts";
export type { PredictorFactory } from "../tracking/predictors/predictor.ts";
export type { PredictorName } from "../tracking/predictors/registry.ts";
export type { Aim, FiredShot, Gunner, GunnerOptions, PlannedShot, Squad, SquadShot } from "./api.ts";
export type { Checks, PriorityName } from "./config.ts";
export { createGunner } from "./create-gunner.ts";
export { HOLD_REASONS, type HoldReason } from "./hold.ts";
export type { GunnerFrame, TargetState, UnitState, World } from "./squad/frame.ts";
export { createSquad } from "./squad/squad.ts";
