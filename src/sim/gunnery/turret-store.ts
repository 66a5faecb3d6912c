import type { Angles } from "../../ballistics/angles.ts";
import { limitAngles, unwrapYaw, yawTravel } from "../../ballistics/limits.ts";
import type { Turret } from "../../gunner/turret.ts";
import { clamp } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";

// A row: the tick on which a turn began, and then for yaw and for elevation its start, its length and the most that it
// covers in a tick, in degrees.
const YAW = 1;
const ELEVATION = 4;
const TRAVEL = 1;
const STEP = 2;
const STRIDE = 7;

const reachable: Angles = { yaw: 0, elevation: 0 };

/** Every tank's turret as a function of the tick, so that one goes on turning, at no cost, while its gunner sleeps. */
export class TurretStore {
  private readonly rows: Float64Array;

  constructor(count: number) {
    this.rows = new Float64Array(count * STRIDE);
  }

  yaw(tank: number, tick: number): number {
    return this.angle(tank * STRIDE, YAW, tick);
  }

  elevation(tank: number, tick: number): number {
    return this.angle(tank * STRIDE, ELEVATION, tick);
  }

  /** Sets a turret to where its turn has brought it. */
  load(tank: number, tick: number, turret: Turret): void {
    turret.yaw = unwrapYaw(this.yaw(tank, tick), turret.limits.yawLimits);
    turret.elevation = this.elevation(tank, tick);
  }

  /** Starts a turn from where the turret is: as fast as it can, or paced to take `ticks` if it could be sooner. */
  save(tank: number, tick: number, turret: Turret, goal: Angles = turret, ticks = 1): void {
    const { limits } = turret;
    const at = tank * STRIDE;
    const fastest = limits.turnRate * TICK;
    limitAngles(reachable, goal, limits);
    this.rows[at] = tick;
    this.start(at + YAW, turret.yaw, yawTravel(turret.yaw, reachable.yaw, limits.yawLimits), ticks, fastest);
    this.start(at + ELEVATION, turret.elevation, reachable.elevation - turret.elevation, ticks, fastest);
  }

  private start(at: number, from: number, travel: number, ticks: number, fastest: number): void {
    this.rows[at] = from;
    this.rows[at + TRAVEL] = travel;
    this.rows[at + STEP] = Math.min(Math.abs(travel) / ticks, fastest);
  }

  private angle(at: number, axis: number, tick: number): number {
    const { rows } = this;
    const most = rows[at + axis + STEP] * Math.max(0, tick - rows[at]);
    return rows[at + axis] + clamp(rows[at + axis + TRAVEL], -most, most);
  }
}
