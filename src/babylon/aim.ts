import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Aim, FiredShot, PlannedShot } from "../gunner/api.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { GunnerTarget } from "./target.ts";

// The gunner's results with Babylon's own vectors, since Babylon's methods read NaN from a plain { x, y, z }.

type Plan = PlannedShot & { start: Vector3; velocity: Vector3; point: Vector3; direction: Vector3 };

/** A shot as it leaves the barrel: spawn a shell at `start` with `velocity`. The vectors are yours to keep. */
export type GunnerShot<Target extends GunnerTarget = TransformNode> = Plan & { target: Target; age: number };

/** What `createGunner`'s `update` returns, with your own targets for ids and Vector3s for points. */
export type GunnerAim<Target extends GunnerTarget = TransformNode> = Omit<
  Aim<Target>,
  "shots" | "fire" | "plan" | "blockedAt"
> & {
  shots: readonly GunnerShot<Target>[];
  fire: GunnerShot<Target> | null;
  plan: Plan | null;
  blockedAt: Vector3 | null;
};

export function toVector3({ x, y, z }: Vec3): Vector3 {
  return new Vector3(x, y, z);
}

function toPlan<Shot extends PlannedShot>(shot: Shot): Shot & Plan {
  const [start, velocity, point, direction] = [shot.start, shot.velocity, shot.point, shot.direction].map(toVector3);
  return { ...shot, start, velocity, point, direction };
}

export function toGunnerShot<Target extends GunnerTarget>(shot: FiredShot, target: Target): GunnerShot<Target> {
  return { ...toPlan(shot), target };
}

/** `plan` is read only if the game reads it, since the gunner then solves afresh in every frame. */
export function toGunnerAim<Target extends GunnerTarget>(
  aim: Aim,
  target: Target | null,
  shots: readonly GunnerShot<Target>[],
): GunnerAim<Target> {
  const { yaw, elevation, angle, hold, blockedAt, loaded, windUp } = aim;
  let plan: Plan | null | undefined;
  return {
    ...{ yaw, elevation, angle, shots, fire: shots[0] ?? null, hold, target, loaded, windUp },
    blockedAt: blockedAt && toVector3(blockedAt),
    get plan() {
      plan ??= aim.plan && toPlan(aim.plan);
      return plan;
    },
  };
}
