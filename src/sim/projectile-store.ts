import type { Solution } from "../ballistics/index.ts";
import { set, type Vec3, vec3 } from "../math/vec3.ts";
import { TANK, TICK } from "../protocol/rules.ts";
import type { TankMotion } from "./motion.ts";

/** Offsets within a shell's row. */
export const ProjectileField = {
  /** x, y, z of its centre after the latest step. */
  position: 0,
  /** Ticks flown, or −1 in a spare slot. */
  age: 3,
  target: 4,
  number: 5,
  shooter: 6,
  /** An index into `WEAPON_LOOKS`. */
  weapon: 7,
  /** 1 if air, damping or guidance acts on it, and 0 if only gravity does. */
  steered: 8,
  /** The age before which it cannot be passing its target. */
  passesFrom: 9,
} as const;

// The planned arc, as start + launch·t − (0, fall·t², 0), and the seconds for which the shell should keep to it.
const START = 10;
const LAUNCH = 13;
const FALL = 16;
const PLANNED_TIME = 17;
const STRIDE = 18;

/** Ticks. */
const LONGEST_UNWATCHED = 30;

const centre = vec3();
const velocity = vec3();

/** The numbers that are read of every shell on every tick, side by side in memory. A shell's row is its slot. */
export class ProjectileStore {
  private rows = new Float32Array(16 * STRIDE);

  /** Makes room for a slot, and writes down its plan. Give none for a shell whose arc is no parabola. */
  open(slot: number, plan: Solution | undefined): void {
    if ((slot + 1) * STRIDE > this.rows.length) {
      const { rows } = this;
      this.rows = new Float32Array(2 * rows.length);
      this.rows.set(rows);
    }
    this.set(slot, PLANNED_TIME, plan ? plan.time + TICK : -1);
    if (!plan) return;
    this.setVector(slot, START, plan.start);
    this.setVector(slot, LAUNCH, plan.velocity);
    this.set(slot, LAUNCH + 1, plan.velocity.y - (plan.gravity * plan.integratorStep) / 2);
    this.set(slot, FALL, plan.gravity / 2);
  }

  get(slot: number, field: number): number {
    return this.rows[slot * STRIDE + field];
  }

  set(slot: number, field: number, value: number): void {
    this.rows[slot * STRIDE + field] = value;
  }

  vector(slot: number, field: number, out: Vec3): Vec3 {
    const at = slot * STRIDE + field;
    return set(out, this.rows[at], this.rows[at + 1], this.rows[at + 2]);
  }

  setVector(slot: number, field: number, { x, y, z }: Vec3): void {
    const at = slot * STRIDE + field;
    this.rows[at] = x;
    this.rows[at + 1] = y;
    this.rows[at + 2] = z;
  }

  /** Squared metres from a shell to its place on its planned parabola; 0 where it has none, or has flown past its end. */
  strayedSquared(slot: number): number {
    const { rows } = this;
    const at = slot * STRIDE;
    const time = rows[at + ProjectileField.age] * TICK;
    if (time > rows[at + PLANNED_TIME]) return 0;
    const x = rows[at + START] + rows[at + LAUNCH] * time - rows[at];
    const y = rows[at + START + 1] + (rows[at + LAUNCH + 1] - rows[at + FALL] * time) * time - rows[at + 1];
    const z = rows[at + START + 2] + rows[at + LAUNCH + 2] * time - rows[at + 2];
    return x * x + y * y + z * z;
  }

  /**
   * Whether a shell's latest step may have held its nearest pass to its target. While all of the hull is ahead of the
   * shell a nearer pass is still to come, and once all of it is behind there has been one, unless it started so.
   */
  isPassing(slot: number, motion: TankMotion, previous: Vec3, position: Vec3): boolean {
    const age = this.get(slot, ProjectileField.age);
    if (age < this.get(slot, ProjectileField.passesFrom)) return false;
    const target = this.get(slot, ProjectileField.target) | 0;
    motion.position(target, centre);
    motion.velocity(target, velocity);
    const x = position.x - previous.x - velocity.x * TICK;
    const y = position.y - previous.y - velocity.y * TICK;
    const z = position.z - previous.z - velocity.z * TICK;
    const step = Math.sqrt(x * x + y * y + z * z);
    const ahead = ((centre.x - position.x) * x + (centre.y - position.y) * y + (centre.z - position.z) * z) / step;
    const clear = Math.abs(ahead) - TANK.radius - step;
    // Either may speed up or turn, so it looks again when half of the way is gone.
    if (clear > 0) this.set(slot, ProjectileField.passesFrom, age + Math.min(clear / (2 * step), LONGEST_UNWATCHED));
    return !(clear > 0) || (age === 1 && ahead < 0);
  }
}
