import { reject } from "../../ballistics/validate.ts";
import { Digest } from "../../math/digest.ts";
import { type Quat, quat } from "../../math/quat.ts";
import { grown } from "../../math/rows.ts";
import { type Shape, sphere } from "../../math/shape.ts";
import { set, type Vec3, vec3 } from "../../math/vec3.ts";
import { isUsable } from "../../tracking/input.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import { readRotation, readShape, type TargetState } from "./frame.ts";
import { Roster } from "./roster.ts";

/** Offsets within a unit's row. A velocity is the one given, or else the mean over the latest step. */
export const Row = {
  position: 0,
  velocity: 3,
  /** Seconds: when it was last listed. */
  time: 6,
  health: 7,
  velocityBefore: 8,
  /** Seconds: the latest step, and the one before it. NaN for a step that was not seen. */
  step: 11,
  stepBefore: 12,
  /** Counts its recent jolts. */
  roughness: 13,
  /** As it was last given, so that its shape is made afresh only when that changes. */
  radius: 14,
} as const;
export const ROW_STRIDE = 16;

export const Flag = { enemy: 1, alive: 2, hasVelocity: 4, hasRotation: 8, hasPath: 16, jolted: 32 } as const;

/** Offsets within a unit's marks: the reading that last listed it, its place in that list, and the unit after it. */
const READING = 0;
const INDEX = 1;
const NEXT = 2;
const FLAGS = 3;
const MARK_STRIDE = 4;

/** Jolts that are forgotten in a second, and the most that are counted. */
const CALMING = 2;
const ROUGHEST = 6;
/** Seconds. Across a longer gap than this, and than a frame, no velocity is measured. */
const LONGEST_STEP = 0.25;
/** Seconds before a forgotten unit's number is given to another, which is longer than a gunner remembers a target. */
export const QUARANTINE = 11;

const NO_ID = Symbol();
const USUAL_SHAPE = /* @__PURE__ */ sphere(1);

/** A game's units as they were last listed, in columns. Each is known by a number for as long as it is remembered. */
export class Units {
  readonly enemies: Roster = new Roster("targets");
  readonly allies: Roster = new Roster("allies");
  /** What is added to the game's coordinates, so that those here stay the same when its origin moves. */
  readonly origin: Vec3 = vec3();
  rows: Float64Array = new Float64Array(0);
  readonly ids: unknown[] = [];
  readonly shapes: Shape[] = [];
  readonly rotations: Quat[] = [];
  /** The units that the latest reading was the first in this frame to list. Only the first `freshCount` count. */
  fresh: Int32Array = new Int32Array(0);
  freshCount = 0;
  private marks = new Int32Array(0);
  private reading = 0;
  private readonly free: { unit: number; time: number }[] = [];

  /** Takes in both sides' lists, in a frame that began `dt` seconds after the last. */
  read(targets: Iterable<TargetState>, allies: Iterable<TargetState>, time: number, dt: number): void {
    this.reading++;
    this.freshCount = 0;
    this.readList(this.enemies, targets, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.readList(this.allies, allies, time, Math.max(LONGEST_STEP, 1.5 * dt));
  }

  /** Whether the latest reading listed it, with all of these flags. */
  isListed(unit: number, flags: number): boolean {
    const at = unit * MARK_STRIDE;
    return this.marks[at + READING] === this.reading && (this.marks[at + FLAGS] & flags) === flags;
  }

  has(unit: number, flag: number): boolean {
    return (this.marks[unit * MARK_STRIDE + FLAGS] & flag) !== 0;
  }

  /** The game's own object for an enemy. It is there only while the frame lasts. */
  stateOf(unit: number): TargetState {
    return this.enemies.states[this.marks[unit * MARK_STRIDE + INDEX]];
  }

  idOf(unit: number): unknown {
    return this.ids[unit] === NO_ID ? null : this.ids[unit];
  }

  at(unit: number, field: number): number {
    return this.rows[unit * ROW_STRIDE + field];
  }

  vector(unit: number, field: number, out: Vec3): Vec3 {
    const { rows } = this;
    const at = unit * ROW_STRIDE + field;
    return set(out, rows[at], rows[at + 1], rows[at + 2]);
  }

  /** A number that does not depend on the order of a list: from the id, or from the place if that is an object. */
  keyOf(unit: number): number {
    const id = this.ids[unit];
    const digest = new Digest();
    if (Object(id) === id) digest.addVector(this.vector(unit, Row.position, vec3()));
    return digest.addText(Object(id) === id ? "" : String(id)).words()[0];
  }

  /** An order that does not depend on that of a list. */
  readonly byPlace = (a: number, b: number): number =>
    this.at(a, 0) - this.at(b, 0) ||
    this.at(a, 2) - this.at(b, 2) ||
    this.at(a, 1) - this.at(b, 1) ||
    this.keyOf(a) - this.keyOf(b);

  release(unit: number, time: number): void {
    (this.has(unit, Flag.enemy) ? this.enemies : this.allies).units.delete(this.ids[unit]);
    this.ids[unit] = NO_ID;
    this.rows[unit * ROW_STRIDE + Row.time] = Number.NaN;
    this.marks[unit * MARK_STRIDE + READING] = 0;
    this.free.push({ unit, time });
  }

  private admit(roster: Roster, id: unknown, time: number): number {
    const unit = this.free[0]?.time < time - QUARANTINE ? (this.free.shift()?.unit as number) : this.ids.length;
    if (unit === this.fresh.length) {
      const count = Math.ceil(1.5 * unit) + 4;
      this.rows = grown(this.rows, count * ROW_STRIDE);
      this.marks = grown(this.marks, count * MARK_STRIDE);
      this.fresh = grown(this.fresh, count);
    }
    this.rows.fill(0, unit * ROW_STRIDE, (unit + 1) * ROW_STRIDE)[unit * ROW_STRIDE + Row.time] = -Infinity;
    this.rows[unit * ROW_STRIDE + Row.radius] = USUAL_SHAPE.radius;
    this.marks[unit * MARK_STRIDE + FLAGS] = roster === this.enemies ? Flag.enemy : 0;
    this.ids[unit] = id;
    this.shapes[unit] = USUAL_SHAPE;
    roster.units.set(id, unit);
    return unit;
  }

  /** This is the loop that a crowd pays for, so whatever is rare is left to other methods. */
  private readList(roster: Roster, given: Iterable<TargetState>, time: number, longestStep: number): void {
    const states = roster.begin(given);
    const { ids, reading, origin } = this;
    const { listed } = roster;
    const side = roster === this.enemies ? Flag.enemy : 0;
    let { rows, marks } = this;
    let [count, before, expected] = [0, -1, roster.first];
    let [furthest, fastest, top, largest] = [0, 0, -Infinity, 0];
    for (let index = 0; index < states.length; index++) {
      const state = states[index];
      const id = side ? state?.id : (state?.id ?? index);
      if (id === undefined) reject(roster.nameOf(index, "id"), "anything that tells it from the others", id);
      const { position, velocity, radius, health } = state ?? {};
      if (typeof position?.x !== "number" || typeof position.y !== "number")
        reject(roster.nameOf(index, "position"), "a vector { x, y, z }", position);
      const x = position.x + origin.x;
      const y = position.y + origin.y;
      const z = (position.z ?? 0) + origin.z;
      if (!isUsable(Math.abs(x) + Math.abs(y) + Math.abs(z))) continue;

      // Lists seldom change their order, so the unit that came next last time spares a look-up.
      let unit = expected;
      if (ids[unit] !== id || (marks[unit * MARK_STRIDE + FLAGS] & Flag.enemy) !== side) {
        unit = roster.units.get(id) ?? this.admit(roster, id, time);
        ({ rows, marks } = this);
        if (before < 0) roster.first = unit;
        else marks[before * MARK_STRIDE + NEXT] = unit;
      }
      const at = unit * ROW_STRIDE;
      const mark = unit * MARK_STRIDE;
      before = unit;
      expected = marks[mark + NEXT];
      if (marks[mark + READING] === reading) {
        if (states[marks[mark + INDEX]] === state) continue;
        reject(roster.nameOf(index, "id"), "different from every other", id);
      }
      let flags = side | (state.path === undefined ? 0 : Flag.hasPath);
      const isReshaped = state.size !== undefined || (radius !== undefined && radius !== rows[at + Row.radius]);
      if (isReshaped && !this.readShape(unit, state, roster, index)) continue;
      if (state.rotation && this.readRotation(unit, state.rotation, roster, index)) flags |= Flag.hasRotation;

      const elapsed = time - rows[at + Row.time];
      if (elapsed > 0) {
        const step = elapsed > longestStep ? Number.NaN : elapsed;
        const perSecond = 1 / step || 0;
        let vx = (x - rows[at]) * perSecond;
        let vy = (y - rows[at + 1]) * perSecond;
        let vz = (z - rows[at + 2]) * perSecond;
        if (velocity) {
          if (typeof velocity.x !== "number" || typeof velocity.y !== "number")
            reject(roster.nameOf(index, "velocity"), "a vector { x, y, z }", velocity);
          if (isUsable(Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z ?? 0))) {
            vx = velocity.x;
            vy = velocity.y;
            vz = velocity.z ?? 0;
            flags |= Flag.hasVelocity;
          }
        }
        const ax = vx - (rows[at + Row.velocityBefore] = rows[at + Row.velocity]);
        const ay = vy - (rows[at + Row.velocityBefore + 1] = rows[at + Row.velocity + 1]);
        const az = vz - (rows[at + Row.velocityBefore + 2] = rows[at + Row.velocity + 2]);
        const stepBefore = (rows[at + Row.stepBefore] = rows[at + Row.step] || Number.NaN);
        const jump = leastJump((step + stepBefore) / 2);
        const roughness = rows[at + Row.roughness];
        if (ax * ax + ay * ay + az * az > jump * jump) {
          flags |= Flag.jolted;
          rows[at + Row.roughness] = Math.min(roughness + 1, ROUGHEST);
        } else if (roughness > 0) rows[at + Row.roughness] = roughness - CALMING * Math.min(elapsed, 1);
        rows[at + Row.velocity] = vx;
        rows[at + Row.velocity + 1] = vy;
        rows[at + Row.velocity + 2] = vz;
        rows[at + Row.step] = step;
        rows[at + Row.time] = time;
        this.fresh[this.freshCount++] = unit;
      } else flags |= marks[mark + FLAGS] & (Flag.hasVelocity | Flag.jolted);
      rows[at] = x;
      rows[at + 1] = y;
      rows[at + 2] = z;
      rows[at + Row.health] = health === undefined || Number.isNaN(health) ? Infinity : health;
      marks[mark + READING] = reading;
      marks[mark + INDEX] = index;
      marks[mark + FLAGS] = flags;
      if (!(rows[at + Row.health] > 0)) continue;

      marks[mark + FLAGS] = flags | Flag.alive;
      listed[count++] = unit;
      const vx = rows[at + Row.velocity];
      const vy = rows[at + Row.velocity + 1];
      const vz = rows[at + Row.velocity + 2];
      const squaredSpeed = vx * vx + vy * vy + vz * vz;
      if (squaredSpeed > fastest) fastest = squaredSpeed;
      if (Math.abs(x) > furthest) furthest = Math.abs(x);
      if (Math.abs(z) > furthest) furthest = Math.abs(z);
      if (side) continue;
      largest = Math.max(largest, this.shapes[unit].radius);
      top = Math.max(top, y + this.shapes[unit].radius);
    }
    roster.count = count;
    roster.furthest = furthest;
    roster.topSpeed = Math.sqrt(fastest);
    roster.top = top;
    roster.largestRadius = largest;
  }

  private readShape(unit: number, state: TargetState, roster: Roster, index: number): boolean {
    const shape = readShape(state, this.shapes[unit], roster.nameOf(index, ""));
    if (!shape) return false;
    this.shapes[unit] = shape;
    this.rows[unit * ROW_STRIDE + Row.radius] = shape.isSphere ? shape.radius : Number.NaN;
    return true;
  }

  private readRotation(unit: number, rotation: Quat, roster: Roster, index: number): boolean {
    this.rotations[unit] ??= quat();
    return readRotation(this.rotations[unit], rotation, roster.nameOf(index, "")) !== undefined;
  }
}
