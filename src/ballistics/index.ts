// The published library. What is exported here is kept from release to release.
export type { Vec3 } from "../math/vec3.ts";
export { type Angles, anglesOf } from "./angles.ts";
export { solveApex } from "./apex.ts";
export { solveCompensated } from "./compensated.ts";
export { solveDrag } from "./drag.ts";
export { solveExact } from "./exact.ts";
export type { Path, SolverOptions, Target } from "./options.ts";
export { type PathOptions, solvePath } from "./path.ts";
export { greatestRange } from "./range.ts";
export { createSolution, type Shot, type Solution } from "./shot.ts";
export { solveTimed } from "./timed.ts";
export { apexOf, positionAt, sampleArc } from "./trajectory.ts";
export { solveTurning, type TurningOptions } from "./turning.ts";
export { pathAlong } from "./waypoints.ts";
