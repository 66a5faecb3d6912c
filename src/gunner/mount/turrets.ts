import type { Angles } from "../../ballistics/mount/angles.ts";
import { limitAngles, unwrapYaw, yawTravel } from "../../ballistics/mount/limits.ts";
import type { Barrel } from "./barrel.ts";
import { clamp } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";

/**
 * Every unit's turret as a function of the tick, so that one goes on turning, at no cost, while its gunner sleeps. A row
 * has the tick on which a turn began, and then for yaw and for elevation its start, its length and the most that it
 * covers in a tick, in degrees.
 */
export type Turrets = Float64Array;

const YAW = 1;
const ELEVATION = 4;
const TRAVEL = 1;
const STEP = 2;
const STRIDE = 7;

const reachable: Angles = { yaw: 0, elevation: 0 };

export function createTurrets(count: number): Turrets {
  return new Float64Array(count * STRIDE);
}

function angleAt(rows: Turrets, at: number, axis: number, tick: number): number {
  const most = rows[at + axis + STEP] * Math.max(0, tick - rows[at]);
  return rows[at + axis] + clamp(rows[at + axis + TRAVEL], -most, most);
}

export function yawAt(turrets: Turrets, unit: number, tick: number): number {
  return angleAt(turrets, unit * STRIDE, YAW, tick);
}

export function elevationAt(turrets: Turrets, unit: number, tick: number): number {
  return angleAt(turrets, unit * STRIDE, ELEVATION, tick);
}

/** Sets a gunner's turret to where its turn has brought it. */
export function loadTurret(turrets: Turrets, unit: number, tick: number, turret: Barrel): void {
  turret.yaw = unwrapYaw(yawAt(turrets, unit, tick), turret.limits.yawLimits);
  turret.elevation = elevationAt(turrets, unit, tick);
}

function startAxis(rows: Turrets, at: number, from: number, travel: number, ticks: number, fastest: number): void {
  rows[at] = from;
  rows[at + TRAVEL] = travel;
  rows[at + STEP] = Math.min(Math.abs(travel) / ticks, fastest);
}

/** Starts a turn from where a gunner's turret is: as fast as it can, or paced to take `ticks` if it could be sooner. */
export function startTurn(
  turrets: Turrets,
  unit: number,
  tick: number,
  turret: Barrel,
  goal: Angles = turret,
  ticks = 1,
): void {
  const { limits, yaw, elevation } = turret;
  const at = unit * STRIDE;
  const fastest = limits.turnRate * TICK;
  limitAngles(reachable, goal, limits);
  turrets[at] = tick;
  startAxis(turrets, at + YAW, yaw, yawTravel(yaw, reachable.yaw, limits.yawLimits), ticks, fastest);
  startAxis(turrets, at + ELEVATION, elevation, reachable.elevation - elevation, ticks, fastest);
}
