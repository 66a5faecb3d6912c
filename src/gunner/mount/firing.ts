import type { Angles } from "../../ballistics/mount/angles.ts";
import { cloneSolution, type Solution } from "../../ballistics/shot.ts";
import { norm } from "../../math/scalar.ts";
import type { Shape } from "../../math/shape.ts";
import { addScaled, distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";
import { directionOf } from "./barrel.ts";

/** The sine of about 10°. */
const MOST_TOE_IN = 0.17;

/** A shell that leaves from off the barrel's line, or earlier in the frame, has its own start and its own angles. */
export type Launch = { start: Vec3; angles: Angles; age: number };

/** A shot as fired: along the barrel as it really points, which dispersion or an unaimed turret sets apart from the plan. */
export type FireOrder = {
  target: number;
  plan: Solution;
  direction: Vec3;
  /** m/s, relative to the mount. */
  muzzleSpeed: number;
  opensBurst: boolean;
  /** 0 to 1, as the gunner judged it. */
  hitChance?: number;
  launch?: Launch;
};

/** Where a muzzle is, on a barrel at these angles. `offset` is in the barrel's frame. */
export function muzzleOf({ mount, solverInput }: GunnerContext, angles: Angles, offset: Vec3): Vec3 {
  const along = (aside: number, above: number): Vec3 => directionOf(vec3(), angles, mount.rotation, aside, above);
  const muzzle = addScaled(vec3(), mount.pivot, along(0, 0), offset.z + solverInput.barrelLength);
  return addScaled(muzzle, addScaled(muzzle, muzzle, along(90, 0), offset.x), along(0, 90), offset.y);
}

/** Whether a muzzle is so near its target that toeing in would look wrong, and is not needed. */
export function hitsParallel(offset: Vec3, range: number, { half }: Shape): boolean {
  const aside = norm(offset.x, offset.y);
  return aside > MOST_TOE_IN * range && aside < Math.min(half.x, half.y, half.z);
}

/** Spends a shell, in a frame of `dt` seconds. */
export function fire(
  context: GunnerContext,
  target: number,
  shot: Solution,
  dt: number,
  hitChance?: number,
  launch?: Launch,
): FireOrder {
  const { field, turret, mount, reloadState, tactics, random } = context;
  const scatter = (): number => (tactics.dispersion > 0 ? tactics.dispersion * random.normal() : 0);
  return {
    target,
    plan: cloneSolution(shot),
    direction: directionOf(vec3(), launch?.angles ?? turret, mount.rotation, scatter(), tactics.isFlat ? 0 : scatter()),
    muzzleSpeed: distance(shot.velocity, mount.velocity),
    opensBurst: reloadState.fire(field.time, dt, launch?.age),
    hitChance,
    launch,
  };
}
