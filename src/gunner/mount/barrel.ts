import type { Angles } from "../../ballistics/mount/angles.ts";
import { limitAngles, limitPassed, type MountLimits, unwrapYaw, yawTravel } from "../../ballistics/mount/limits.ts";
import { cos, sin } from "../../math/elementary.ts";
import { type Quat, rotate } from "../../math/quat.ts";
import { approach, clamp, toRadians } from "../../math/scalar.ts";
import { set, type Vec3 } from "../../math/vec3.ts";

const reachable: Angles = { yaw: 0, elevation: 0 };

/** A barrel that yaws and elevates at once, each at a limited rate. Its angles are degrees in its mount's frame. */
export class Barrel implements Angles {
  yaw = 0;
  elevation = 0;

  /** The rates are in degrees a second. */
  constructor(readonly limits: MountLimits & { turnRate: number; elevationRate?: number }) {
    limitAngles(this, this, limits);
  }

  /** The degrees of yaw that take as long as one of elevation. */
  get yawPerElevation(): number {
    const { turnRate, elevationRate = turnRate } = this.limits;
    return turnRate / elevationRate;
  }

  /** The way to a goal along whichever axis takes longer, in degrees of yaw. */
  degreesTo({ yaw, elevation }: Angles): number {
    const across = Math.abs(yawTravel(this.yaw, yaw, this.limits.yawLimits));
    return Math.max(across, Math.abs(elevation - this.elevation) * this.yawPerElevation);
  }

  secondsTo(goal: Angles): number {
    return this.degreesTo(goal) / this.limits.turnRate;
  }

  /** Turns for `dt` seconds, as near to the goal as the limits allow. Says whether the barrel is then on it. */
  turnTowards(goal: Angles, dt: number): boolean {
    const { limits } = this;
    const step = limits.turnRate * dt;
    const arrives = this.degreesTo(goal) <= step && !limitPassed(goal, limits);
    limitAngles(reachable, goal, limits);
    const travel = yawTravel(this.yaw, reachable.yaw, limits.yawLimits);
    this.yaw =
      Math.abs(travel) <= step ? reachable.yaw : unwrapYaw(this.yaw + clamp(travel, -step, step), limits.yawLimits);
    this.elevation = approach(this.elevation, reachable.elevation, step / this.yawPerElevation);
    return arrives;
  }

  /** The barrel's unit direction in the world. */
  direction(out: Vec3, mountRotation: Quat): Vec3 {
    return directionOf(out, this, mountRotation);
  }
}

/** The unit direction of a barrel at some angles, or one some degrees to the side of it and above it. */
export function directionOf(out: Vec3, angles: Angles, mountRotation: Quat, aside = 0, above = 0): Vec3 {
  const yaw = toRadians(angles.yaw);
  const elevation = toRadians(angles.elevation + above);
  const forward = cos(toRadians(aside));
  const right = sin(toRadians(aside));
  const level = forward * cos(elevation);
  set(out, level * sin(yaw) + right * cos(yaw), forward * sin(elevation), level * cos(yaw) - right * sin(yaw));
  return rotate(out, mountRotation, out);
}
