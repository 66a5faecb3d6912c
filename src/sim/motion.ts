import { atan2 } from "../math/elementary.ts";
import { Grid } from "../math/grid.ts";
import { type Quat, quat, rotate, unrotate } from "../math/quat.ts";
import { norm } from "../math/scalar.ts";
import { set, type Vec3, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TANK, TICK } from "../protocol/rules.ts";

// A row: position, rotation, velocity, and the unit x and z of the heading. Havok has no more than single precision.
const ROTATION = 3;
const VELOCITY = 7;
const FORWARD = 10;
const STRIDE = 12;

/** Metres by which a step may round a position, for each metre from the origin. */
const ROUNDING = 5e-7;

const ABSENT = 0;
const ALIVE = 1;
const STANDINGS = { absent: ABSENT, alive: ALIVE, wrecked: 2 } as const;

function readQuat(rows: Float32Array, at: number, out: Quat): Quat {
  out.x = rows[at];
  out.y = rows[at + 1];
  out.z = rows[at + 2];
  out.w = rows[at + 3];
  return out;
}

const PIVOT = vec3(0, TANK.pivotHeight, 0);
const rotation = quat();

/** Where every tank is after the latest step, and where it was before it. */
export class TankMotion {
  readonly count: number;
  /** m/s: the fastest tank's speed. */
  topSpeed = 0;
  /** Metres: no hull has reached higher than this in the last tick. */
  top = -Infinity;
  private now: Float32Array;
  private before: Float32Array;
  private readonly teams: Int32Array;
  private readonly standing: Uint8Array;
  private readonly grid: Grid;

  /** `near` gives the tanks of each cell in `order`. */
  constructor(teams: number[], mapSize: number, order: number[]) {
    this.count = teams.length;
    this.teams = Int32Array.from(teams);
    this.now = new Float32Array(this.count * STRIDE);
    this.before = new Float32Array(this.count * STRIDE);
    this.standing = new Uint8Array(this.count);
    this.grid = new Grid(mapSize, order);
  }

  /** Starts a tick. Every tank on the field must then be recorded, and `index` called. */
  advance(): void {
    [this.now, this.before] = [this.before, this.now];
    this.topSpeed = 0;
    this.top = -Infinity;
  }

  record(tank: number, position: Vec3, { x, y, z, w }: Quat, velocity: Vec3): void {
    const { now } = this;
    const at = tank * STRIDE;
    now[at] = position.x;
    now[at + 1] = position.y;
    now[at + 2] = position.z;
    now[at + ROTATION] = x;
    now[at + ROTATION + 1] = y;
    now[at + ROTATION + 2] = z;
    now[at + ROTATION + 3] = w;
    now[at + VELOCITY] = velocity.x;
    now[at + VELOCITY + 1] = velocity.y;
    now[at + VELOCITY + 2] = velocity.z;
    const upright = x * x + z * z < 1e-8;
    const forwardX = 2 * (x * z + w * y);
    const forwardZ = 1 - 2 * (x * x + y * y);
    const perMetre = upright ? 1 : 1 / (Math.sqrt(forwardX * forwardX + forwardZ * forwardZ) || 1);
    now[at + FORWARD] = forwardX * perMetre;
    now[at + FORWARD + 1] = forwardZ * perMetre;
    const speedSquared = velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z;
    if (speedSquared > this.topSpeed * this.topSpeed) this.topSpeed = Math.sqrt(speedSquared);
    const top = position.y + (upright ? HULL_HALF.y : TANK.radius) + Math.abs(velocity.y) * TICK;
    if (top > this.top) this.top = top;
  }

  /**
   * Records a hull that has moved at `velocity` without turning, if its position bears that out. Says whether it does.
   * That spares asking Havok for its velocity and working out its rotation.
   */
  recordGlide(tank: number, { x, y, z }: Vec3, velocity: Vec3): boolean {
    const { now, before } = this;
    const at = tank * STRIDE;
    const off =
      Math.abs(x - before[at] - velocity.x * TICK) +
      Math.abs(y - before[at + 1]) +
      Math.abs(z - before[at + 2] - velocity.z * TICK);
    if (off > ROUNDING * (1 + Math.abs(x) + Math.abs(z))) return false;
    for (let part = ROTATION; part < STRIDE; part++) now[at + part] = before[at + part];
    now[at] = x;
    now[at + 1] = y;
    now[at + 2] = z;
    now[at + VELOCITY] = velocity.x;
    now[at + VELOCITY + 1] = 0;
    now[at + VELOCITY + 2] = velocity.z;
    const speedSquared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (speedSquared > this.topSpeed * this.topSpeed) this.topSpeed = Math.sqrt(speedSquared);
    if (y + HULL_HALF.y > this.top) this.top = y + HULL_HALF.y;
    return true;
  }

  /** Puts a tank on the field, as if it had stood there through the last step. */
  enter(tank: number, position: Vec3, rotation: Quat, velocity: Vec3): void {
    this.record(tank, position, rotation, velocity);
    this.before.set(this.now.subarray(tank * STRIDE, (tank + 1) * STRIDE), tank * STRIDE);
    this.standing[tank] = ALIVE;
  }

  index(): void {
    this.grid.rebuild(this.now, STRIDE, this.standing);
  }

  mark(tank: number, standing: keyof typeof STANDINGS): void {
    this.standing[tank] = STANDINGS[standing];
  }

  isPresent(tank: number): boolean {
    return this.standing[tank] !== ABSENT;
  }

  team(tank: number): number {
    return this.teams[tank];
  }

  isAlive(tank: number): boolean {
    return this.standing[tank] === ALIVE;
  }

  position(tank: number, out: Vec3): Vec3 {
    const at = tank * STRIDE;
    return set(out, this.now[at], this.now[at + 1], this.now[at + 2]);
  }

  velocity(tank: number, out: Vec3): Vec3 {
    const at = tank * STRIDE + VELOCITY;
    return set(out, this.now[at], this.now[at + 1], this.now[at + 2]);
  }

  rotation(tank: number, out: Quat): Quat {
    return readQuat(this.now, tank * STRIDE + ROTATION, out);
  }

  /** Where a tank's barrel turns about. */
  pivot(tank: number, out: Vec3): Vec3 {
    const at = tank * STRIDE;
    const { x, y, z } = rotate(out, this.rotation(tank, rotation), PIVOT);
    return set(out, this.now[at] + x, this.now[at + 1] + y, this.now[at + 2] + z);
  }

  /** A tank's centre, velocity and heading, before the step or now. */
  read(tank: number, when: "before" | "now", out: { position: Vec3; velocity: Vec3; heading: number }): void {
    const rows = when === "now" ? this.now : this.before;
    const at = tank * STRIDE;
    set(out.position, rows[at], rows[at + 1], rows[at + 2]);
    set(out.velocity, rows[at + VELOCITY], rows[at + VELOCITY + 1], rows[at + VELOCITY + 2]);
    out.heading = atan2(rows[at + FORWARD], rows[at + FORWARD + 1]);
  }

  /** m/s by which the step changed a tank's level velocity. */
  velocityChange(tank: number): number {
    const { now, before } = this;
    const at = tank * STRIDE + VELOCITY;
    return norm(now[at] - before[at], now[at + 2] - before[at + 2]);
  }

  /** m/s along its heading. */
  speed(tank: number): number {
    const { now } = this;
    const at = tank * STRIDE;
    return now[at + VELOCITY] * now[at + FORWARD] + now[at + VELOCITY + 2] * now[at + FORWARD + 1];
  }

  /** Radians by which its heading grew in the last tick. */
  turned(tank: number): number {
    const { now, before } = this;
    const at = tank * STRIDE + FORWARD;
    const sine = now[at] * before[at + 1] - now[at + 1] * before[at];
    // A tick's turn is slight, and two terms of the arcsine's series are enough.
    return sine + (sine * sine * sine) / 6;
  }

  near(x: number, z: number, reach: number, found: number[]): number[] {
    return this.grid.near(x, z, reach, found);
  }

  /** A point in the frame of a hull, as it stood before the step or stands now. */
  toHullFrame(out: Vec3, tank: number, point: Vec3, when: "before" | "now"): Vec3 {
    const rows = when === "now" ? this.now : this.before;
    const at = tank * STRIDE;
    set(out, point.x - rows[at], point.y - rows[at + 1], point.z - rows[at + 2]);
    return unrotate(out, readQuat(rows, at + ROTATION, rotation), out);
  }
}
