import { type Angles, yawBetween } from "../ballistics/angles.ts";
import { approach, clamp } from "../math/scalar.ts";
import { TANK } from "../protocol/rules.ts";

// A row, in degrees: yaw and elevation, the same for the goal, and the most that either may change in a tick.
const GOAL = 2;
const STEP = 4;
const STRIDE = 5;

/** Every tank's turret, side by side in memory, so that one can go on turning while its gunner rests. */
export class Turrets {
  private readonly rows: Float64Array;

  constructor(count: number) {
    this.rows = new Float64Array(count * STRIDE);
  }

  yaw(tank: number): number {
    return this.rows[tank * STRIDE];
  }

  elevation(tank: number): number {
    return this.rows[tank * STRIDE + 1];
  }

  setGoal(tank: number, { yaw, elevation }: Angles, step: number): void {
    const at = tank * STRIDE;
    this.rows[at + GOAL] = yaw;
    this.rows[at + GOAL + 1] = elevation;
    this.rows[at + STEP] = step;
  }

  /** One tick's turning towards its goal. */
  turn(tank: number): void {
    const { rows } = this;
    const at = tank * STRIDE;
    const step = rows[at + STEP];
    if (step === 0) return;
    const left = yawBetween(rows[at], rows[at + GOAL]);
    if (Math.max(Math.abs(left), Math.abs(rows[at + GOAL + 1] - rows[at + 1])) <= step) rows[at + STEP] = 0;
    rows[at] = yawBetween(0, rows[at] + clamp(left, -step, step));
    rows[at + 1] = clamp(approach(rows[at + 1], rows[at + GOAL + 1], step), TANK.minElevation, TANK.maxElevation);
  }
}
