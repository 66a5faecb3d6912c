import { addScaled, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { GunOptions, SolverChoice, SolverName, SolverOptions, Target, VectorLike } from "../options.ts";
import { NO_CONVERGENCE, type Shot, type Solution } from "../shot.ts";
import { readVector } from "../validate.ts";
import { type PathSearch, solvePath } from "./path.ts";
import { solverNamed, solverOf } from "./registry.ts";

/** Any solver, aimed at a target or along a path. */
export type AimOptions = GunOptions & SolverChoice & ({ target: Target<VectorLike>; path?: undefined } | PathSearch);

export function solveAny(options: AimOptions, out?: Solution): Shot {
  if (options.path !== undefined) return solvePath(options, out);
  return solverNamed(solverOf(options)).solve(options as SolverOptions<SolverName>, out);
}

function targetAfter(target: Target<VectorLike>, delay: number): Required<Target> {
  const position = readVector(vec3(), target?.position, "target.position");
  const velocity = readVector(vec3(), target.velocity ?? ZERO, "target.velocity");
  const acceleration = readVector(vec3(), target.acceleration ?? ZERO, "target.acceleration");
  addScaled(position, position, velocity, delay);
  addScaled(position, position, acceleration, (delay * delay) / 2);
  return { position, velocity: addScaled(velocity, velocity, acceleration, delay), acceleration };
}

function isFiniteVector({ x, y, z }: Vec3): boolean {
  return Number.isFinite(x + y + z);
}

/** The shot to fire after `delay` seconds, by when the target and the gun have both moved on. */
export function solveAfter(options: AimOptions, delay: number, out?: Solution): Shot {
  const origin = readVector(vec3(), options.origin, "origin");
  addScaled(origin, origin, readVector(vec3(), options.inheritedVelocity ?? ZERO, "inheritedVelocity"), delay);
  if (!isFiniteVector(origin)) return NO_CONVERGENCE;
  let later: AimOptions;
  if (options.path) {
    const { path } = options;
    later = { ...options, origin, path: (time: number, point: Vec3) => path(time + delay, point) };
  } else {
    const target = targetAfter(options.target, delay);
    if (!(isFiniteVector(target.position) && isFiniteVector(target.velocity))) return NO_CONVERGENCE;
    later = { ...options, origin, target };
  }
  const shot = solveAny(later, out);
  if (shot.ok) shot.delay = delay;
  return shot;
}
