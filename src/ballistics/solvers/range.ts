import { cos, log, sin } from "../../math/elementary.ts";
import { toRadians } from "../../math/scalar.ts";
import { addScaled, dot, length, scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { GunOptions, Integration, VectorLike } from "../options.ts";
import { Problem, readGun, STANDARD_GRAVITY } from "../problem.ts";
import { finite, reject } from "../validate.ts";
import { solveDrag } from "./drag.ts";
import { readRocket, solveRocket } from "./rocket.ts";

export type RangeOptions = Partial<Integration> &
  Pick<GunOptions, "gravity" | "maxTime" | "barrelLength" | "inheritedVelocity"> & {
    /** m/s at the muzzle. */
    speed: number;
    /** Metres that the gun stands above the target, measured against gravity; negative below it. */
    height?: number;
    /** 1/m. */
    drag?: number;
    /** m/s. It acts through `drag`. */
    wind?: VectorLike;
    /** m/s², for a rocket. */
    thrust?: number;
    /** Degrees: the line of fire, which matters in a wind or on a moving gun. 0 is +z and 90 is +x. */
    yaw?: number;
  };

/** Throws for the argument that is the most powers of ten from 1. */
function rejectOverflow(sizes: Record<string, number>): never {
  const extremity = (size: number): number => (size === 0 ? 0 : Math.abs(log(Math.abs(size))) || +(size > 1) * 1e3);
  const [[field, size]] = Object.entries(sizes).sort(([, a], [, b]) => extremity(b) - extremity(a));
  reject(field, "of a size that does not overflow the range", size);
}

/** The unit vector at right angles to gravity that is nearest to `yaw`. */
function lineOfFire(yaw: number, down: Vec3): Vec3 {
  const line = vec3(sin(toRadians(yaw)), 0, cos(toRadians(yaw)));
  const along = dot(line, down);
  if (along === 0) return line;
  if (Math.abs(along) > 1 - 1e-9) reject("yaw", "across gravity when there is wind or the gun moves", yaw);
  addScaled(line, line, down, -along);
  return scale(line, line, 1 / length(line));
}

/** Metres: a generous bound on the range, from one on the flight's time. */
function beyondReach(problem: Problem, height: number): number {
  const { speed, thrust, damping, drag, launchScale, barrel } = problem;
  const sink = problem.gravity - thrust;
  const launch = (speed + length(problem.inherited)) * launchScale + 2 * length(problem.wind);
  const drop = Math.abs(height) + barrel;
  const fall = Math.sqrt(drop / sink) + drop * (damping / sink + Math.sqrt(drag / sink));
  const longest = sink > 0 ? 2 * (launch / sink + fall) : problem.maxTime < Infinity ? Infinity : 1 / damping;
  const time = Math.min(longest, problem.maxTime);
  return 2 * ((launch + thrust * (time + problem.step)) * time + barrel);
}

/** Comes in from beyond reach, since a tail wind can put near targets out of it too, and then bisects. */
function furthest(reaches: (range: number) => boolean, beyond: number): number {
  let near = beyond;
  let far = near;
  for (; !reaches(near); near *= 0.9) {
    if (near < 1e-3) return 0;
    far = near;
  }
  while (far - near > 1e-7 * far) {
    const middle = (near + far) / 2;
    if (reaches(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/**
 * The greatest level distance, in metres, at which a shell of exactly `speed` reaches a still target.
 * It is 0 if the shell cannot climb to that height, and Infinity if nothing brings it down or stops it.
 */
export function greatestRange(options: RangeOptions): number {
  const { linearDamping, dampingDelay, integratorStep, barrelLength, inheritedVelocity } = options;
  const shell = {
    origin: ZERO,
    speed: options.speed,
    gravity: options.gravity ?? STANDARD_GRAVITY,
    drag: options.drag,
    wind: options.wind,
    thrust: options.thrust ?? 0,
    maxTime: options.maxTime,
    ...{ linearDamping, dampingDelay, integratorStep, barrelLength, inheritedVelocity },
  };
  const problem = new Problem();
  readGun(problem, shell, "rocket");
  readRocket(problem, shell);
  const { speed, gravity, drag, thrust, damping, step, maxTime, barrel } = problem;
  const height = finite(options.height ?? 0, "height");
  const yaw = finite(options.yaw ?? 0, "yaw");
  const wind = length(problem.wind);
  const windy = drag > 0 && wind > 0;
  const carried = length(problem.inherited);
  if (thrust >= gravity && maxTime === Infinity && (thrust > 0 || damping === 0 || windy)) return Infinity;

  const plain = thrust + damping + step + barrel + carried === 0 && maxTime === Infinity;
  const launch = drag > 0 ? speed + 2 * wind : speed;
  // A long fall drifts with the wind.
  const drift = drag > 0 ? wind * Math.abs(height) * Math.sqrt(drag / gravity) : 0;
  const beyond = plain
    ? (launch / gravity) * Math.sqrt(Math.max(0, launch * launch + 2 * gravity * height)) + drift
    : beyondReach(problem, height);
  if (!Number.isFinite(beyond + Math.abs(height))) {
    const sizes = { speed, gravity, height, drag, wind, thrust, linearDamping: damping, integratorStep: step };
    rejectOverflow({ ...sizes, barrelLength: barrel, inheritedVelocity: carried, maxTime: options.maxTime ?? 0 });
  }
  if (plain && drag === 0) return beyond;

  // For a still gun in still air, only gravity's size matters.
  const hasBearing = windy || carried > 0;
  const down = hasBearing ? problem.down : vec3(0, -1, 0);
  if (!hasBearing) shell.gravity = gravity;
  const line = lineOfFire(yaw, down);
  const position = vec3();
  const trial = { ...shell, target: { position } };
  return furthest((range) => {
    addScaled(position, scale(position, line, range), down, height);
    return (thrust > 0 || drag === 0 ? solveRocket : solveDrag)(trial).ok;
  }, beyond);
}
