import { cloneSolution, type Solution } from "../../ballistics/shot.ts";
import { distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";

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
};

/** Spends a shell, in a frame of `dt` seconds. */
export function fire(
  context: GunnerContext,
  target: number,
  shot: Solution,
  dt: number,
  hitChance?: number,
): FireOrder {
  const { field, turret, mount, reloadState, tactics, random } = context;
  const scatter = (): number => (tactics.dispersion > 0 ? tactics.dispersion * random.normal() : 0);
  return {
    target,
    plan: cloneSolution(shot),
    direction: turret.direction(vec3(), mount.rotation, scatter(), scatter()),
    muzzleSpeed: distance(shot.velocity, mount.velocity),
    opensBurst: reloadState.fire(field.time, dt),
    hitChance,
  };
}
