import { type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { GunOptions, SolverName, SolverSettings, Target, VectorLike } from "./options.ts";
import { flightConflict } from "./solvers/choice.ts";
import { FINITE, NOT_NEGATIVE, POSITIVE, readVector, reject } from "./validate.ts";

export const STANDARD_GRAVITY = 9.81;

/**
 * A solver's checked inputs and its working state. Numbers travel between functions in these fields, because an engine
 * boxes a fractional argument or result on the heap wherever it does not inline the call.
 */
export class Problem {
  origin: Vec3 = vec3();
  inherited: Vec3 = vec3();
  gravity = 0;
  /** Gravity's unit direction. */
  down: Vec3 = vec3();
  damping = 0;
  dampingDelay = 0;
  /** A delay in damping carries a shell as if it were launched this many times as fast. */
  launchScale = 1;
  maxTime = 0;
  minHeight = 0;
  thrust = 0;
  barrel = 0;
  step = 0;
  speed = 0;
  high = false;
  maxApex = 0;
  drag = 0;
  wind: Vec3 = vec3();

  /** The target's position less the origin, now. */
  offset: Vec3 = vec3();
  velocity: Vec3 = vec3();
  acceleration: Vec3 = vec3();

  /** The flight time on trial. */
  time = 0;
  /** The target's position less the origin, at that time. */
  aim: Vec3 = vec3();

  /** Without air, the shell has by then gone `carry` times its launch velocity and `sag` times its acceleration. */
  carry = 0;
  sag = 0;

  /** Metres by which the shell falls short of `aim` at that time; negative where it would be past it. */
  gap = 0;
  /** The barrel's unit direction. */
  direction: Vec3 = vec3();
  /** m/s, relative to the gun. */
  muzzleSpeed = 0;
  shellGravity = 0;
}

/** What sets a solver apart: from `time` and `aim` it finds `gap` and the launch. An intercept is a zero of the gap. */
export type Measure = (problem: Problem) => void;

/** Puts the target's place at `time` in `aim`. */
export type Locate = (problem: Problem) => void;

function readGravity(problem: Problem, { gravity = STANDARD_GRAVITY }: GunOptions): void {
  const { down } = problem;
  down.x = down.z = 0;
  down.y = -1;
  if (typeof gravity === "object" && gravity) {
    const { x, y, z } = readVector(problem.aim, gravity, "gravity");
    const size = Math.sqrt(x * x + y * y + z * z);
    problem.gravity = size;
    if (size > 0) {
      down.x = x / size;
      down.y = y / size;
      down.z = z / size;
    }
  } else {
    if (!(Number.isFinite(gravity) && gravity >= 0)) reject("gravity", NOT_NEGATIVE, gravity);
    problem.gravity = gravity;
  }
  problem.shellGravity = problem.gravity;
}

/** Reads what every solver takes, and refuses what this one would ignore. */
export function readGun(problem: Problem, options: GunOptions, solver: SolverName): void {
  const conflict = flightConflict(solver, options);
  if (conflict) throw new RangeError(conflict);
  readVector(problem.origin, options.origin, "origin");
  readVector(problem.inherited, options.inheritedVelocity ?? ZERO, "inheritedVelocity");
  readGravity(problem, options);
  const { barrelLength = 0, integratorStep = 0, linearDamping = 0, dampingDelay = 0, maxTime, minHeight } = options;
  if (!(Number.isFinite(barrelLength) && barrelLength >= 0)) reject("barrelLength", NOT_NEGATIVE, barrelLength);
  if (!(Number.isFinite(integratorStep) && integratorStep >= 0)) reject("integratorStep", NOT_NEGATIVE, integratorStep);
  if (!(Number.isFinite(linearDamping) && linearDamping >= 0)) reject("linearDamping", NOT_NEGATIVE, linearDamping);
  if (!(Number.isFinite(dampingDelay) && linearDamping * dampingDelay > -1))
    reject("dampingDelay", `${FINITE} above -1/linearDamping`, dampingDelay);
  if (!(Number.isFinite(maxTime ?? 1) && (maxTime ?? 1) > 0)) reject("maxTime", POSITIVE, maxTime);
  if (!Number.isFinite(minHeight ?? 0)) reject("minHeight", FINITE, minHeight);
  problem.barrel = barrelLength;
  problem.step = integratorStep;
  problem.damping = linearDamping;
  problem.dampingDelay = dampingDelay;
  problem.launchScale = 1 + linearDamping * dampingDelay;
  problem.maxTime = maxTime ?? Infinity;
  problem.minHeight = minHeight ?? -Infinity;
  problem.high = false;
  problem.thrust = problem.drag = problem.wind.x = problem.wind.y = problem.wind.z = 0;
}

export function readSpeed(problem: Problem, { speed }: { speed: number }): void {
  if (!(Number.isFinite(speed) && speed > 0)) reject("speed", POSITIVE, speed);
  problem.speed = speed;
}

/** For the solvers whose shell leaves at exactly `speed`, on either arc. */
export function readExact(problem: Problem, settings: SolverSettings["exact"]): void {
  const { arc = "low" } = settings;
  readSpeed(problem, settings);
  if (arc !== "low" && arc !== "high") reject("arc", '"low" or "high"', arc);
  problem.high = arc === "high";
}

export function readTarget(problem: Problem, target: Target<VectorLike>): void {
  if (!target) reject("target", "{ position, velocity?, acceleration? }", target);
  const { offset, origin } = problem;
  readVector(offset, target.position, "target.position");
  readVector(problem.velocity, target.velocity ?? ZERO, "target.velocity");
  readVector(problem.acceleration, target.acceleration ?? ZERO, "target.acceleration");
  offset.x -= origin.x;
  offset.y -= origin.y;
  offset.z -= origin.z;
}

export function locateTarget({ aim, offset, velocity, acceleration, time }: Problem): void {
  aim.x = offset.x + (velocity.x + (acceleration.x * time) / 2) * time;
  aim.y = offset.y + (velocity.y + (acceleration.y * time) / 2) * time;
  aim.z = offset.z + (velocity.z + (acceleration.z * time) / 2) * time;
}

export function startsInsideBarrel({ offset, barrel }: Problem): boolean {
  return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z < barrel * barrel;
}

export function startsAtOrigin({ offset }: Problem): boolean {
  return offset.x === 0 && offset.y === 0 && offset.z === 0;
}

/** Whether the intercept on trial is within `maxTime` and `minHeight`. */
export function isAllowed({ time, maxTime, aim, origin, minHeight }: Problem): boolean {
  // Relative to the origin, as `aim` is, so that a target exactly at the limit rounds the same way.
  return !(time > maxTime || aim.y < minHeight - origin.y);
}
