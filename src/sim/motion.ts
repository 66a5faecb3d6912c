import type { VisibleTanks } from "../gunnery/battlefield.ts";
import { Grid } from "../math/grid.ts";
import { type Quat, unrotate } from "../math/quat.ts";
import { length, set, type Vec3 } from "../math/vec3.ts";

// A row: position, rotation, velocity.
const ROTATION = 3;
const VELOCITY = 7;
const STRIDE = 10;

const Standing = { absent: 0, alive: 1, wrecked: 2 } as const;

function readQuat(rows: Float64Array, at: number, out: Quat): Quat {
  out.x = rows[at];
  out.y = rows[at + 1];
  out.z = rows[at + 2];
  out.w = rows[at + 3];
  return out;
}

const rotation = { x: 0, y: 0, z: 0, w: 1 };

/** Where every tank is after the latest step, and where it was before it. */
export class TankMotion implements VisibleTanks {
  readonly count: number;
  topSpeed = 0;
  highest = 0;
  private now: Float64Array;
  private before: Float64Array;
  private readonly standing: Uint8Array;
  private readonly grid: Grid;

  constructor(
    private readonly teams: number[],
    mapSize: number,
  ) {
    this.count = teams.length;
    this.now = new Float64Array(this.count * STRIDE);
    this.before = new Float64Array(this.count * STRIDE);
    this.standing = new Uint8Array(this.count);
    this.grid = new Grid(mapSize, this.count);
  }

  /** Starts a tick. Every tank on the field must then be recorded, and `index` called. */
  advance(): void {
    [this.now, this.before] = [this.before, this.now];
    this.topSpeed = 0;
    this.highest = -Infinity;
  }

  record(tank: number, position: Vec3, rotation: Quat, velocity: Vec3): void {
    const { now } = this;
    const at = tank * STRIDE;
    now[at] = position.x;
    now[at + 1] = position.y;
    now[at + 2] = position.z;
    now[at + ROTATION] = rotation.x;
    now[at + ROTATION + 1] = rotation.y;
    now[at + ROTATION + 2] = rotation.z;
    now[at + ROTATION + 3] = rotation.w;
    now[at + VELOCITY] = velocity.x;
    now[at + VELOCITY + 1] = velocity.y;
    now[at + VELOCITY + 2] = velocity.z;
    this.topSpeed = Math.max(this.topSpeed, length(velocity));
    this.highest = Math.max(this.highest, position.y);
  }

  index(): void {
    this.grid.rebuild(this.now, STRIDE, this.standing);
  }

  mark(tank: number, standing: keyof typeof Standing): void {
    this.standing[tank] = Standing[standing];
  }

  isPresent(tank: number): boolean {
    return this.standing[tank] !== Standing.absent;
  }

  team(tank: number): number {
    return this.teams[tank];
  }

  isAlive(tank: number): boolean {
    return this.standing[tank] === Standing.alive;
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
