import { clone, copy, type Vec3, vec3 } from "../math/vec3.ts";

/** A shell that leaves `start` with `velocity` and meets the target at `point` after `time`. */
export type Solution = {
  ok: true;
  /** m/s in the world's frame: it includes any inherited velocity. */
  velocity: Vec3;
  /** Seconds of flight. */
  time: number;
  point: Vec3;
  /** The muzzle. */
  start: Vec3;
  /** m/s² along `down`, for this shell: `solveApex` may give less than it was asked for. */
  gravity: number;
  /** 1/m. */
  drag: number;
  /** m/s. */
  wind: Vec3;
  /** Seconds. */
  integratorStep: number;
  /** Seconds to wait before firing. Only `solveTurning` gives more than 0. */
  delay: number;

  // The rest are present only on a shot that needs them.
  /** Gravity's unit direction, if it is not −y. */
  down?: Vec3;
  /** 1/s. */
  linearDamping?: number;
  /** Seconds, with `linearDamping`. */
  dampingDelay?: number;
  /** m/s² along the barrel: the direction of `velocity` less `inheritedVelocity`. */
  thrust?: number;
  /** m/s, with `thrust`. */
  inheritedVelocity?: Vec3;
};

export type Failure = { ok: false; reason: "unreachable" | "inside-barrel" | "no-convergence" };

export type Shot = Solution | Failure;

// Shared, so that failing allocates nothing.
export const UNREACHABLE: Failure = /* @__PURE__ */ Object.freeze({ ok: false, reason: "unreachable" });
export const INSIDE_BARREL: Failure = /* @__PURE__ */ Object.freeze({ ok: false, reason: "inside-barrel" });
export const NO_CONVERGENCE: Failure = /* @__PURE__ */ Object.freeze({ ok: false, reason: "no-convergence" });

/** Shared by results without wind, to spare each an object. */
export const STILL_AIR: Vec3 = /* @__PURE__ */ Object.freeze({ x: 0, y: 0, z: 0 });

/** As the callback of Array.map, a solver gets an index for its second argument. */
export function isReusable(out: Solution | undefined): out is Solution {
  return typeof out === "object" && out !== null && out.ok;
}

/** A blank to pass as any solver's second argument, which it then fills in place of allocating. */
export function createSolution(): Solution {
  return {
    ok: true,
    velocity: vec3(),
    time: 0,
    point: vec3(),
    start: vec3(),
    gravity: 0,
    drag: 0,
    wind: vec3(),
    integratorStep: 0,
    delay: 0,
  };
}

export function cloneSolution(shot: Solution): Solution {
  const twin = createSolution();
  copy(twin.velocity, shot.velocity);
  copy(twin.point, shot.point);
  copy(twin.start, shot.start);
  copy(twin.wind, shot.wind);
  twin.time = shot.time;
  twin.gravity = shot.gravity;
  twin.drag = shot.drag;
  twin.integratorStep = shot.integratorStep;
  twin.delay = shot.delay;
  if (shot.down) twin.down = clone(shot.down);
  if (shot.linearDamping) twin.linearDamping = shot.linearDamping;
  if (shot.dampingDelay !== undefined) twin.dampingDelay = shot.dampingDelay;
  if (shot.thrust) twin.thrust = shot.thrust;
  if (shot.inheritedVelocity) twin.inheritedVelocity = clone(shot.inheritedVelocity);
  return twin;
}

/** Removes the optional fields, last first, which is the order in which V8 keeps the object fast. */
export function clearOptionalFields(shot: Solution): void {
  delete shot.inheritedVelocity;
  delete shot.thrust;
  delete shot.dampingDelay;
  delete shot.linearDamping;
  delete shot.down;
}
