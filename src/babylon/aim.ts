import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Aim, PlannedShot } from "../gunner/api.ts";
import type { Vec3 } from "../math/vec3.ts";

// The gunner's results with Babylon's own vectors, since Babylon's methods read NaN from a plain { x, y, z }.

type Plan = PlannedShot & { start: Vector3; velocity: Vector3; point: Vector3 };

/** A shot as it leaves the barrel: spawn a shell at `start` with `velocity`. The vectors are yours to keep. */
export type GunnerShot<Target extends TransformNode = TransformNode> = Plan & { target: Target };

/** What `createGunner`'s `update` returns, with nodes for ids and Vector3s for points. */
export type GunnerAim<Target extends TransformNode = TransformNode> = Omit<
  Aim<Target>,
  "fire" | "plan" | "blockedAt"
> & {
  fire: GunnerShot<Target> | null;
  plan: Plan | null;
  blockedAt: Vector3 | null;
};

export function toVector3({ x, y, z }: Vec3): Vector3 {
  return new Vector3(x, y, z);
}

function toPlan<Shot extends PlannedShot>(shot: Shot): Shot & Plan {
  return { ...shot, start: toVector3(shot.start), velocity: toVector3(shot.velocity), point: toVector3(shot.point) };
}

export function toGunnerAim<Target extends TransformNode>(aim: Aim<Target>): GunnerAim<Target> {
  const { fire, plan, blockedAt } = aim;
  return {
    ...aim,
    fire: fire && toPlan(fire),
    plan: plan && toPlan(plan),
    blockedAt: blockedAt && toVector3(blockedAt),
  };
}
