// The published library. What is exported here is kept from release to release.
export type { Quat } from "../math/quat.ts";
export type { Vec3 } from "../math/vec3.ts";
export { type Angles, anglesOf, type Mount } from "./angles.ts";
export { solveApex } from "./apex.ts";
export { solveCompensated } from "./compensated.ts";
export type { AimOptions } from "./delayed.ts";
export { solveDrag } from "./drag.ts";
export { type EngineOptions, type EnginePreset, engines } from "./engines.ts";
export { solveExact } from "./exact.ts";
export type { AngleLimits, MountLimits } from "./limits.ts";
export type {
  Arc,
  GunOptions,
  Integration,
  Path,
  SolverChoice,
  SolverName,
  SolverOptions,
  SolverSettings,
  Target,
  VectorLike,
} from "./options.ts";
export { type PathOptions, type PathSearch, solvePath } from "./path.ts";
export { greatestRange, type RangeOptions } from "./range.ts";
export { solveRocket } from "./rocket.ts";
export { createSolution, type Failure, type Shot, type Solution } from "./shot.ts";
export { solveTimed } from "./timed.ts";
export { apexOf, positionAt, sampleArc } from "./trajectory.ts";
export { solveTurning, type TurningOptions, type Turret } from "./turning.ts";
export { pathAlong, type WaypointOptions } from "./waypoints.ts";
