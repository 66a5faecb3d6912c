import { type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { GunOptions, Target } from "./options.ts";
import { createSolution, isReusable, NO_CONVERGENCE, type Shot, type Solution, STILL_AIR } from "./shot.ts";
import { NOT_NEGATIVE, POSITIVE, readVector, reject } from "./validate.ts";

export const STANDARD_GRAVITY = 9.81;

/**
 * A solver's checked inputs and its working state. Numbers travel between functions in these fields, because an engine
 * boxes a fractional argument or result on the heap wherever it does not inline the call.
 */
export class Problem {
  origin: Vec3 = vec3();
  inherited: Vec3 = vec3();
  gravity = 0;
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

export function readGun(problem: Problem, options: GunOptions): void {
  readVector(problem.origin, options.origin, "origin");
  readVector(problem.inherited, options.inheritedVelocity ?? ZERO, "inheritedVelocity");
  const { gravity = STANDARD_GRAVITY, barrelLength = 0, integratorStep = 0 } = options;
  if (!(Number.isFinite(gravity) && gravity >= 0)) reject("gravity", NOT_NEGATIVE, gravity);
  if (!(Number.isFinite(barrelLength) && barrelLength >= 0)) reject("barrelLength", NOT_NEGATIVE, barrelLength);
  if (!(Number.isFinite(integratorStep) && integratorStep >= 0)) reject("integratorStep", NOT_NEGATIVE, integratorStep);
  problem.gravity = gravity;
  problem.barrel = barrelLength;
  problem.step = integratorStep;
  problem.shellGravity = problem.gravity;
  problem.high = false;
  problem.drag = problem.wind.x = problem.wind.y = problem.wind.z = 0;
}

export function readSpeed(problem: Problem, { speed }: { speed: number }): void {
  if (!(Number.isFinite(speed) && speed > 0)) reject("speed", POSITIVE, speed);
  problem.speed = speed;
}

export function readTarget(problem: Problem, target: Target): void {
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

/** Turns the launch last measured into a result. */
export function finish(problem: Problem, out: Solution | undefined): Shot {
  const { origin, aim, direction, inherited, muzzleSpeed, barrel, wind } = problem;
  // Inputs near the largest double overflow on the way.
  if (!Number.isFinite(muzzleSpeed + direction.x + direction.y + direction.z + aim.x + aim.y + aim.z)) {
    return NO_CONVERGENCE;
  }
  const shot = isReusable(out) ? out : createSolution();
  if (shot.wind === STILL_AIR) shot.wind = vec3();
  const { velocity, point, start } = shot;
  velocity.x = inherited.x + direction.x * muzzleSpeed;
  velocity.y = inherited.y + direction.y * muzzleSpeed;
  velocity.z = inherited.z + direction.z * muzzleSpeed;
  point.x = origin.x + aim.x;
  point.y = origin.y + aim.y;
  point.z = origin.z + aim.z;
  start.x = origin.x + direction.x * barrel;
  start.y = origin.y + direction.y * barrel;
  start.z = origin.z + direction.z * barrel;
  shot.wind.x = wind.x;
  shot.wind.y = wind.y;
  shot.wind.z = wind.z;
  shot.time = problem.time;
  shot.gravity = problem.shellGravity;
  shot.drag = problem.drag;
  shot.integratorStep = problem.step;
  shot.delay = 0;
  return shot;
}
