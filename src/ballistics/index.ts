// The published library. What is exported here is kept from release to release.
export type { Quat } from "../math/quat.ts";
export type { Vec3 } from "../math/vec3.ts";
export { type Diagnosis, diagnose, type Sample } from "./diagnosis/diagnose.ts";
export { type EngineOptions, type EnginePreset, engines, type RapierOptions } from "./flight/engines.ts";
export { apexOf, positionAt, sampleArc } from "./flight/trajectory.ts";
export { type Angles, anglesOf, type Mount } from "./mount/angles.ts";
export type { AngleLimits, MountLimits } from "./mount/limits.ts";
export { solveTurning, type TurningOptions, type Turret } from "./mount/turning.ts";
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
export { createSolution, type Failure, type Shot, type Solution } from "./shot.ts";
export { solveApex } from "./solvers/apex.ts";
export { solveCompensated } from "./solvers/compensated.ts";
export type { AimOptions } from "./solvers/dispatch.ts";
export { solveDrag } from "./solvers/drag.ts";
export { solveExact } from "./solvers/exact.ts";
export { type PathOptions, type PathSearch, solvePath } from "./solvers/path.ts";
export { greatestRange, type RangeOptions } from "./solvers/range.ts";
export { solveRocket } from "./solvers/rocket.ts";
export { solveTimed } from "./solvers/timed.ts";
export { pathAlong, type WaypointOptions } from "./waypoints.ts";
