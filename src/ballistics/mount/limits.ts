import { clamp } from "../../math/scalar.ts";
import { reject } from "../validate.ts";
import { type Angles, yawBetween } from "./angles.ts";

/** The least and the most of an angle, in degrees. */
export type AngleLimits = readonly [least: number, most: number];

/** How far a turret can turn, in the frame of its mount. Left out, it can point anywhere. */
export type MountLimits = {
  elevationLimits?: AngleLimits;
  /** An arc across the rear is written as [150, 210]. The turret never passes through the part that is left out. */
  yawLimits?: AngleLimits;
};

/** Degrees by which rounding may take an angle past a limit. */
const ROUNDING = 1e-9;

/** `owner` goes before the option's name in an error. */
export function checkLimits({ elevationLimits, yawLimits }: MountLimits, owner = ""): void {
  const isWithin = (limits: AngleLimits, bound: number): boolean =>
    Array.isArray(limits) &&
    limits.length === 2 &&
    limits.every((limit) => typeof limit === "number" && Math.abs(limit) <= bound) &&
    limits[0] <= limits[1];
  if (elevationLimits !== undefined && !isWithin(elevationLimits, 90))
    reject(`${owner}elevationLimits`, "[least, most], from -90 to 90 degrees", elevationLimits);
  if (yawLimits !== undefined && !(isWithin(yawLimits, 360) && yawLimits[1] - yawLimits[0] <= 360))
    reject(`${owner}yawLimits`, "[least, most], at most 360 degrees apart, such as [-60, 60] or [150, 210]", yawLimits);
}

/** The same direction, written as near to the middle of the limits as it can be. */
export function unwrapYaw(yaw: number, yawLimits: AngleLimits | undefined): number {
  const middle = yawLimits ? (yawLimits[0] + yawLimits[1]) / 2 : 0;
  return Math.abs(yaw - middle) <= 180 ? yaw : middle + yawBetween(middle, yaw);
}

/** The nearest angles to `goal` that the turret can reach. */
export function limitAngles(out: Angles, goal: Angles, { elevationLimits, yawLimits }: MountLimits): Angles {
  const yaw = unwrapYaw(goal.yaw, yawLimits);
  out.yaw = yawLimits ? clamp(yaw, yawLimits[0], yawLimits[1]) : yaw;
  out.elevation = elevationLimits ? clamp(goal.elevation, elevationLimits[0], elevationLimits[1]) : goal.elevation;
  return out;
}

/** Which limit keeps the turret from a goal, if any does. */
export function limitPassed(
  goal: Angles,
  { elevationLimits, yawLimits }: MountLimits,
): "outside-arc" | "too-high" | "too-low" | null {
  const yaw = unwrapYaw(goal.yaw, yawLimits);
  if (yawLimits && (yaw < yawLimits[0] - ROUNDING || yaw > yawLimits[1] + ROUNDING)) return "outside-arc";
  if (elevationLimits && goal.elevation > elevationLimits[1] + ROUNDING) return "too-high";
  return elevationLimits && goal.elevation < elevationLimits[0] - ROUNDING ? "too-low" : null;
}

/** Degrees from one yaw to another: the short way round, or with limits the way that stays inside them. */
export function yawTravel(from: number, to: number, yawLimits: AngleLimits | undefined): number {
  return yawLimits ? unwrapYaw(to, yawLimits) - unwrapYaw(from, yawLimits) : yawBetween(from, to);
}
