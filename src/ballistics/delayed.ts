import { addScaled, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { GunOptions, Path, SolverChoice, SolverName, SolverOptions, Target } from "./options.ts";
import { type PathOptions, type PathSearch, solvePath } from "./path.ts";
import type { Shot, Solution } from "./shot.ts";
import { solverNamed } from "./solvers.ts";
import { readVector } from "./validate.ts";

/** Any solver, aimed at a target or along a path. */
export type AimOptions = GunOptions & SolverChoice & ({ target: Target; path?: undefined } | PathSearch);

export function solveAny(options: AimOptions, out?: Solution): Shot {
  if (options.path !== undefined) return solvePath(options, out);
  return solverNamed<SolverName>(options.solver).solve(options as SolverOptions<SolverName>, out);
}

function targetAfter(target: Target, delay: number): Target {
  const position = readVector(vec3(), target?.position, "target.position");
  const velocity = readVector(vec3(), target.velocity ?? ZERO, "target.velocity");
  const acceleration = readVector(vec3(), target.acceleration ?? ZERO, "target.acceleration");
  addScaled(position, position, velocity, delay);
  addScaled(position, position, acceleration, (delay * delay) / 2);
  return { position, velocity: addScaled(velocity, velocity, acceleration, delay), acceleration };
}

/** The shot to fire after `delay` seconds, by when the target and the gun have both moved on. */
export function solveAfter(options: AimOptions, delay: number, out?: Solution): Shot {
  const origin = addScaled(vec3(), options.origin, options.inheritedVelocity ?? ZERO, delay);
  const path: Path | undefined = options.path;
  const later = path
    ? ({ ...options, origin, path: (time: number, point: Vec3) => path(time + delay, point) } as PathOptions)
    : { ...options, origin, target: targetAfter((options as { target: Target }).target, delay) };
  const shot = solveAny(later, out);
  if (shot.ok) shot.delay = delay;
  return shot;
}
