import type { VectorLike } from "../../ballistics/options.ts";
import { reject } from "../../ballistics/validate.ts";
import { Digest } from "../../math/digest.ts";
import { type Quat, quat } from "../../math/quat.ts";
import { grown } from "../../math/rows.ts";
import { type Shape, sphere } from "../../math/shape.ts";
import { set, type Vec3, vec3 } from "../../math/vec3.ts";
import { LARGEST, readUsable } from "../../tracking/input.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import * as Flag from "./flag.ts";
import { readRotation, readShape, type TargetState } from "./frame.ts";
import { Roster } from "./roster.ts";
import * as Row from "./row.ts";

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

const NOBODY = {} as TargetState;
const givenVelocity = /* @__PURE__ */ vec3();

function refuse({ id, position }: TargetState, roster: Roster, index: number): never {
  readUsable(vec3(), position, roster.nameOf(index, "position"));
  reject(roster.nameOf(index, "id"), "anything that tells it from the others", id);
}

function readVelocity(velocity: VectorLike, roster: Roster, index: number): boolean {
  const isVector = typeof velocity.x === "number" && typeof velocity.y === "number";
  return readUsable(givenVelocity, velocity, isVector ? "" : roster.nameOf(index, "velocity")) !== undefined;
}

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
  /** The units that the latest reading was the first in this frame to list, but for those with a path. Only the first `freshCount` count. */
  fresh: Int32Array = new Int32Array(0);
  freshCount = 0;
  /** Metres: no ally reaches higher, or is larger. */
  alliesTop = -Infinity;
  largestAlly = 0;
  private marks = new Int32Array(0);
  private reading = 0;
  private readonly free: { unit: number; time: number }[] = [];

  /** Takes in both sides' lists, in a frame that began `dt` seconds after the last. */
  read(targets: Iterable<TargetState>, allies: Iterable<TargetState>, time: number, dt: number): void {
    this.reading++;
    this.freshCount = 0;
    this.readList(this.enemies, targets, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.readList(this.allies, allies, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.measureAllies();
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
    return this.rows[unit * Row.STRIDE + field];
  }

  vector(unit: number, field: number, out: Vec3): Vec3 {
    const { rows } = this;
    const at = unit * Row.STRIDE + field;
    return set(out, rows[at], rows[at + 1], rows[at + 2]);
  }

  /** A number that does not depend on the order of a list: from the id, or from the place if that is an object. */
  keyOf(unit: number): number {
    const id = this.ids[unit];
    const digest = new Digest();
    if (Object(id) === id) digest.addVector(this.vector(unit, Row.POSITION, vec3()));
    return digest.addText(Object(id) === id ? "" : String(id)).words()[0];
  }

  /** An order that does not depend on that of a list. */
  readonly byPlace = (a: number, b: number): number =>
    this.at(a, 0) - this.at(b, 0) ||
    this.at(a, 2) - this.at(b, 2) ||
    this.at(a, 1) - this.at(b, 1) ||
    this.keyOf(a) - this.keyOf(b);

  release(unit: number, time: number): void {
    (this.has(unit, Flag.ENEMY) ? this.enemies : this.allies).units.delete(this.ids[unit]);
    this.ids[unit] = NO_ID;
    this.rows[unit * Row.STRIDE + Row.TIME] = Number.NaN;
    this.marks[unit * MARK_STRIDE + READING] = 0;
    this.free.push({ unit, time });
  }

  private admit(roster: Roster, id: unknown, time: number): number {
    const unit = this.free[0]?.time < time - QUARANTINE ? (this.free.shift()?.unit as number) : this.ids.length;
    if (unit === this.fresh.length) {
      const count = Math.ceil(1.5 * unit) + 4;
      this.rows = grown(this.rows, count * Row.STRIDE);
      this.marks = grown(this.marks, count * MARK_STRIDE);
      this.fresh = grown(this.fresh, count);
    }
    this.rows.fill(0, unit * Row.STRIDE, (unit + 1) * Row.STRIDE)[unit * Row.STRIDE + Row.TIME] = -Infinity;
    this.rows[unit * Row.STRIDE + Row.RADIUS] = USUAL_SHAPE.radius;
    this.marks[unit * MARK_STRIDE + FLAGS] = roster === this.enemies ? Flag.ENEMY : 0;
    this.ids[unit] = id;
    this.shapes[unit] = USUAL_SHAPE;
    roster.units.set(id, unit);
    return unit;
  }

  /** This is the loop that a crowd pays for, so whatever is rare is left to other methods. */
  private readList(roster: Roster, given: Iterable<TargetState>, time: number, longestStep: number): void {
    const states = roster.begin(given);
    const { ids, reading } = this;
    const { x: originX, y: originY, z: originZ } = this.origin;
    const { listed } = roster;
    const side = roster === this.enemies ? Flag.ENEMY : 0;
    let { rows, marks, fresh, freshCount } = this;
    let count = 0;
    let before = -1;
    let unit = roster.first;
    let fastest = 0;
    for (let index = 0; index < states.length; index++) {
      const state = states[index] ?? NOBODY;
      const { position, radius, health } = state;
      const id = side ? state.id : (state.id ?? index);
      if (typeof position?.x !== "number" || typeof position.y !== "number" || id === undefined)
        refuse(state, roster, index);
      const x = position.x + originX;
      const y = position.y + originY;
      const z = (position.z ?? 0) + originZ;
      if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < LARGEST)) continue;

      // Lists seldom change their order, so the unit that came next last time spares a look-up.
      if (before >= 0) unit = marks[before * MARK_STRIDE + NEXT];
      if (ids[unit] !== id || (marks[unit * MARK_STRIDE + FLAGS] & Flag.ENEMY) !== side) {
        unit = this.find(roster, id, before, time);
        ({ rows, marks, fresh } = this);
      }
      before = unit;
      const at = unit * Row.STRIDE;
      const mark = unit * MARK_STRIDE;
      if (marks[mark + READING] === reading) {
        if (states[marks[mark + INDEX]] === state) continue;
        reject(roster.nameOf(index, "id"), "different from every other", id);
      }
      let flags = state.path === undefined || !side ? side : side | Flag.HAS_PATH;
      const isReshaped = state.size !== undefined || (radius !== undefined && radius !== rows[at + Row.RADIUS]);
      if (isReshaped && !this.readShape(unit, state, roster, index)) continue;
      if (state.rotation && this.readRotation(unit, state.rotation, roster, index)) flags |= Flag.HAS_ROTATION;

      const elapsed = time - rows[at + Row.TIME];
      if (elapsed > 0) {
        const step = elapsed > longestStep ? 0 : elapsed;
        const perSecond = step > 0 ? 1 / step : 0;
        let vx = (x - rows[at]) * perSecond;
        let vy = (y - rows[at + 1]) * perSecond;
        let vz = (z - rows[at + 2]) * perSecond;
        if (state.velocity && readVelocity(state.velocity, roster, index)) {
          ({ x: vx, y: vy, z: vz } = givenVelocity);
          flags |= Flag.HAS_VELOCITY;
        }
        if (flags & Flag.HAS_PATH) rows[at + Row.STEP] = 0;
        else {
          const stepBefore = rows[at + Row.STEP];
          const roughness = rows[at + Row.ROUGHNESS];
          const ax = vx - rows[at + Row.VELOCITY];
          const ay = vy - rows[at + Row.VELOCITY + 1];
          const az = vz - rows[at + Row.VELOCITY + 2];
          const jump = leastJump((step + stepBefore) / 2);
          if (ax * ax + ay * ay + az * az > jump * jump && step * stepBefore > 0) {
            flags |= Flag.JOLTED;
            rows[at + Row.ROUGHNESS] = Math.min(roughness + 1, ROUGHEST);
          } else if (roughness > 0) rows[at + Row.ROUGHNESS] = roughness - CALMING * step;
          rows[at + Row.VELOCITY_BEFORE] = rows[at + Row.VELOCITY];
          rows[at + Row.VELOCITY_BEFORE + 1] = rows[at + Row.VELOCITY + 1];
          rows[at + Row.VELOCITY_BEFORE + 2] = rows[at + Row.VELOCITY + 2];
          rows[at + Row.STEP_BEFORE] = stepBefore;
          rows[at + Row.STEP] = step;
          fresh[freshCount++] = unit;
        }
        rows[at + Row.VELOCITY] = vx;
        rows[at + Row.VELOCITY + 1] = vy;
        rows[at + Row.VELOCITY + 2] = vz;
        rows[at + Row.TIME] = time;
      } else flags |= marks[mark + FLAGS] & (Flag.HAS_VELOCITY | Flag.JOLTED);
      rows[at] = x;
      rows[at + 1] = y;
      rows[at + 2] = z;
      rows[at + Row.HEALTH] = health === undefined || Number.isNaN(health) ? Infinity : health;
      if (rows[at + Row.HEALTH] > 0) {
        flags |= Flag.ALIVE;
        listed[count++] = unit;
        const vx = rows[at + Row.VELOCITY];
        const vy = rows[at + Row.VELOCITY + 1];
        const vz = rows[at + Row.VELOCITY + 2];
        if (vx * vx + vy * vy + vz * vz > fastest) fastest = vx * vx + vy * vy + vz * vz;
      }
      marks[mark + READING] = reading;
      marks[mark + INDEX] = index;
      marks[mark + FLAGS] = flags;
    }
    this.freshCount = freshCount;
    roster.count = count;
    roster.topSpeed = Math.sqrt(fastest);
  }

  /** Looks a unit up, or admits it, and notes that it comes after `before`. */
  private find(roster: Roster, id: unknown, before: number, time: number): number {
    const unit = roster.units.get(id) ?? this.admit(roster, id, time);
    if (before < 0) roster.first = unit;
    else this.marks[before * MARK_STRIDE + NEXT] = unit;
    return unit;
  }

  private measureAllies(): void {
    const { listed, count } = this.allies;
    this.alliesTop = -Infinity;
    this.largestAlly = 0;
    for (let index = 0; index < count; index++) {
      const { radius } = this.shapes[listed[index]];
      this.largestAlly = Math.max(this.largestAlly, radius);
      this.alliesTop = Math.max(this.alliesTop, this.at(listed[index], Row.POSITION + 1) + radius);
    }
  }

  private readShape(unit: number, state: TargetState, roster: Roster, index: number): boolean {
    const shape = readShape(state, this.shapes[unit], roster.nameOf(index, ""));
    if (!shape) return false;
    this.shapes[unit] = shape;
    this.rows[unit * Row.STRIDE + Row.RADIUS] = shape.isSphere ? shape.radius : Number.NaN;
    return true;
  }

  private readRotation(unit: number, rotation: Quat, roster: Roster, index: number): boolean {
    this.rotations[unit] ??= quat();
    return readRotation(this.rotations[unit], rotation, roster.nameOf(index, "")) !== undefined;
  }
}
