import type { SolverName, SolverOptions } from "../ballistics/options.ts";
import { createSolution } from "../ballistics/shot.ts";
import { copy, distance, vec3, ZERO } from "../math/vec3.ts";
import type { GunnerContext } from "./context.ts";

const place = /* @__PURE__ */ vec3();
const lob = /* @__PURE__ */ createSolution();

/** About how many seconds a shell takes to reach a unit, as if that stood still. */
export function guessFlight(
  { field, mount, solver, solverInput }: GunnerContext,
  unit: number,
  isLob: boolean,
): number {
  if (solverInput.solver === "timed") return solverInput.time;
  field.position(unit, place);
  if (isLob) {
    copy(solverInput.origin, mount.pivot);
    copy(solverInput.inheritedVelocity, mount.velocity);
    copy(solverInput.target.position, place);
    copy(solverInput.target.velocity, ZERO);
    solverInput.arc = "high";
    if (solver.solve(solverInput as SolverOptions<SolverName>, lob).ok) return lob.time;
  }
  return distance(place, mount.pivot) / solverInput.speed;
}
