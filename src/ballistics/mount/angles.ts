import { atan2 } from "../../math/elementary.ts";
import { type Quat, unrotate } from "../../math/quat.ts";
import { norm, toDegrees } from "../../math/scalar.ts";
import { set, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { VectorLike } from "../options.ts";
import type { Solution } from "../shot.ts";

/** Degrees. A yaw of 0 is +z and of 90 is +x; a positive elevation is up. */
export type Angles = { yaw: number; elevation: number };

export type Mount<Vector extends VectorLike = Vec3> = {
  /** As given to the solver: the barrel points along the shot's velocity less this. */
  inheritedVelocity?: Vector;
  /** The unit quaternion of the hull that carries the turret. Angles are then in the hull's frame. */
  rotation?: Quat;
};

const barrel = /* @__PURE__ */ vec3();

/** Where the barrel must point to fire a shot. */
export function anglesOf(shot: Solution, mount?: Mount<VectorLike>, out: Angles = { yaw: 0, elevation: 0 }): Angles {
  const { x, y, z = 0 } = mount?.inheritedVelocity ?? ZERO;
  subtract(barrel, shot.velocity, set(barrel, x, y, z));
  if (mount?.rotation) unrotate(barrel, mount.rotation, barrel);
  out.yaw = toDegrees(atan2(barrel.x, barrel.z));
  out.elevation = toDegrees(atan2(barrel.y, norm(barrel.x, barrel.z)));
  return out;
}

/** Degrees from one yaw to another, the short way round. */
export function yawBetween(from: number, to: number): number {
  return to - from - 360 * Math.round((to - from) / 360);
}
