import type { Angles } from "../../ballistics/mount/angles.ts";
import { limitAngles, unwrapYaw, yawTravel } from "../../ballistics/mount/limits.ts";
import { grown } from "../../math/rows.ts";
import { clamp } from "../../math/scalar.ts";
import type { Barrel } from "./barrel.ts";

/** A row has the time at which a turn began, and then for each axis its start, its length and its degrees a second. */
const YAW = 1;
const ELEVATION = 4;
const TRAVEL = 1;
const RATE = 2;
const STRIDE = 7;

const reachable: Angles = { yaw: 0, elevation: 0 };

/** Every turret's angles as a function of time, so that one goes on turning, at no cost, while its gunner sleeps. */
export class Turrets {
  private rows: Float64Array;

  constructor(count: number) {
    this.rows = new Float64Array(count * STRIDE);
  }

  yawAt(seat: number, time: number): number {
    return this.angleAt(seat * STRIDE, YAW, time);
  }

  elevationAt(seat: number, time: number): number {
    return this.angleAt(seat * STRIDE, ELEVATION, time);
  }

  isStill(seat: number, time: number): boolean {
    const later = time + 1;
    return (
      this.yawAt(seat, time) === this.yawAt(seat, later) &&
      this.elevationAt(seat, time) === this.elevationAt(seat, later)
    );
  }

  /** Sets a barrel to where its turn has brought it. */
  load(seat: number, time: number, barrel: Barrel): void {
    barrel.yaw = unwrapYaw(this.yawAt(seat, time), barrel.limits.yawLimits);
    barrel.elevation = this.elevationAt(seat, time);
  }

  /** Starts a turn from where a barrel is: as fast as it can, or paced to take `seconds` if it could be sooner. */
  turn(seat: number, time: number, barrel: Barrel, goal: Angles = barrel, seconds = 0): void {
    const { limits, yaw, elevation } = barrel;
    const at = seat * STRIDE;
    if (at >= this.rows.length) this.rows = grown(this.rows, 2 * at + STRIDE);
    limitAngles(reachable, goal, limits);
    this.rows[at] = time;
    this.turnAxis(at + YAW, yaw, yawTravel(yaw, reachable.yaw, limits.yawLimits), seconds, limits.turnRate);
    this.turnAxis(
      at + ELEVATION,
      elevation,
      reachable.elevation - elevation,
      seconds,
      limits.elevationRate ?? limits.turnRate,
    );
  }

  private turnAxis(at: number, from: number, travel: number, seconds: number, fastest: number): void {
    const { rows } = this;
    rows[at] = from;
    rows[at + TRAVEL] = travel;
    rows[at + RATE] = seconds > 0 ? Math.min(Math.abs(travel) / seconds, fastest) : fastest;
  }

  private angleAt(at: number, axis: number, time: number): number {
    const { rows } = this;
    const most = time > rows[at] ? rows[at + axis + RATE] * (time - rows[at]) : 0;
    return rows[at + axis] + clamp(rows[at + axis + TRAVEL], -most, most);
  }
}
