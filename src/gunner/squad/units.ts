import type { VectorLike } from "../../ballistics/options.ts";
import { reject } from "../../ballistics/validate.ts";
import { Digest } from "../../math/digest.ts";
import { type Quat, quat } from "../../math/quat.ts";
import { grown } from "../../math/rows.ts";
import { type Shape, sphere } from "../../math/shape.ts";
import { addScaled, length, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { isUsable, LARGEST, readUsable } from "../../tracking/input.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import { isJump } from "../../tracking/sampler.ts";
import * as Flag from "./flag.ts";
import { readRotation, readShape, type TargetState } from "./frame.ts";
import { Roster } from "./roster.ts";
import * as Row from "./row.ts";
import { Space } from "./space.ts";

/** Offsets within a unit's marks: its stamp, its place in the latest list, and the unit that came after it there. */
const STAMP = 0;
const INDEX = 1;
const NEXT = 2;
const MARK_STRIDE = 3;
/** A stamp has its flags in these bits, and above them the number of the reading that last listed it. */
const FLAG_BITS = 0xff;

/** Recent jolts beyond which a unit is rough. A corner makes two. */
const ROUGH = 2.5;
/** Jolts that are forgotten in a second, and the most that are counted. */
const CALMING = 2;
const ROUGHEST = 6;
/** Seconds. Across a longer gap than this, and than a frame, no velocity is measured. */
const LONGEST_STEP = 0.25;
/** Seconds before a forgotten unit's number is given to another, which is longer than a gunner remembers a target. */
export const QUARANTINE = 11;

const NO_ID = Symbol();
const USUAL_SHAPE = /* @__PURE__ */ sphere(1);

const velocity = /* @__PURE__ */ vec3();

/** A game's units as they were last listed, in columns. Each is known by a number for as long as it is remembered. */
export class Units {
  readonly enemies: Roster = new Roster("targets");
  readonly allies: Roster = new Roster("allies");
  readonly space: Space = new Space();
  rows: Float64Array = new Float64Array(0);
  past: Float64Array = new Float64Array(0);
  /** Unit 0 is nobody, and is what every guess at a number starts as. */
  readonly ids: unknown[] = [NO_ID];
  readonly shapes: Shape[] = [USUAL_SHAPE];
  readonly rotations: Quat[] = [];
  readonly accelerations: Vec3[] = [];
  /** The units that the latest reading found to have jumped, and those that have come back as if new. */
  readonly jumped: number[] = [];
  readonly reborn: number[] = [];
  /** The units that the latest reading was the first in this frame to list, but for those with a path. Only the first `freshCount` count. */
  fresh: Int32Array = new Int32Array(0);
  freshCount = 0;
  /** Metres: no ally reaches higher, or is larger. */
  alliesTop = -Infinity;
  largestAlly = 0;
  private marks = new Int32Array(0);
  /** As each was last given, so that a shape is made afresh only when that changes. A box's is negative. */
  private radii = new Float64Array(0);
  private dt = 0;
  private reading = FLAG_BITS + 1;
  private readonly free: { unit: number; time: number }[] = [];

  /** Takes in both sides' lists, in a frame that began `dt` seconds after the last. */
  read(targets: Iterable<TargetState>, allies: Iterable<TargetState>, time: number, dt: number): void {
    this.dt = dt;
    this.reading = (this.reading + FLAG_BITS + 1) | 0;
    this.freshCount = this.jumped.length = this.reborn.length = 0;
    this.readList(this.enemies, targets, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.readList(this.allies, allies, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.measureAllies();
  }

  /** Whether the latest reading listed it, with all of these flags. */
  isListed(unit: number, flags: number): boolean {
    return (this.marks[unit * MARK_STRIDE + STAMP] & (~FLAG_BITS | flags)) === (this.reading | flags);
  }

  has(unit: number, flag: number): boolean {
    return (this.marks[unit * MARK_STRIDE + STAMP] & flag) !== 0;
  }

  /** The game's own object for an enemy. It is there only while the frame lasts. */
  stateOf(unit: number): TargetState {
    return this.enemies.states[this.marks[unit * MARK_STRIDE + INDEX]];
  }

  /** Whether its positions are noisy or late, or change only now and then. */
  isRough(unit: number): boolean {
    return this.pastAt(unit, Row.ROUGHNESS) > ROUGH;
  }

  /** A flat game may be in pixels, so there a unit's radius counts as a metre, if it is more. */
  scaleOf(unit: number): number {
    return this.space.isFlat ? Math.max(1, Math.abs(this.radii[unit])) : 1;
  }

  idOf(unit: number): unknown {
    return this.ids[unit] === NO_ID ? null : this.ids[unit];
  }

  at(unit: number, field: number): number {
    return this.rows[unit * Row.STRIDE + field];
  }

  pastAt(unit: number, field: number): number {
    return this.past[unit * Row.STRIDE + field];
  }

  vector(unit: number, field: number, out: Vec3, rows: Float64Array = this.rows): Vec3 {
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
    this.marks[unit * MARK_STRIDE + STAMP] = 0;
    this.free.push({ unit, time });
  }

  private admit(roster: Roster, id: unknown, time: number): number {
    const unit = this.free[0]?.time < time - QUARANTINE ? (this.free.shift()?.unit as number) : this.ids.length;
    if (unit >= this.fresh.length) {
      const count = Math.ceil(1.5 * unit) + 4;
      this.rows = grown(this.rows, count * Row.STRIDE);
      this.past = grown(this.past, count * Row.STRIDE);
      this.radii = grown(this.radii, count);
      this.marks = grown(this.marks, count * MARK_STRIDE);
      this.fresh = grown(this.fresh, count);
    }
    for (const rows of [this.rows, this.past]) rows.fill(0, unit * Row.STRIDE, (unit + 1) * Row.STRIDE);
    this.rows[unit * Row.STRIDE + Row.TIME] = -Infinity;
    this.radii[unit] = USUAL_SHAPE.radius;
    this.marks[unit * MARK_STRIDE + STAMP] = roster === this.enemies ? Flag.ENEMY : 0;
    this.ids[unit] = id;
    this.shapes[unit] = USUAL_SHAPE;
    roster.units.set(id, unit);
    return unit;
  }

  /** This is the loop that a crowd pays for. It touches each number once, and leaves whatever is rare to other methods. */
  private readList(roster: Roster, given: Iterable<TargetState>, time: number, longestStep: number): void {
    roster.begin(given);
    const { states, listed } = roster;
    const { ids, reading } = this;
    const { x: originX, y: originY, z: originZ } = this.space.origin;
    const { isFlat } = this.space;
    const side = roster === this.enemies ? Flag.ENEMY : 0;
    const stayed = (reading - FLAG_BITS - 1) | Flag.ALIVE;
    let { rows, marks, radii } = this;
    let count = 0;
    let before = -1;
    let fastest = 0;
    let furthest = 0;
    for (let index = 0; index < states.length; index++) {
      const state = states[index];
      const position = state?.position;
      if (typeof position?.x !== "number" || typeof position.y !== "number")
        reject(roster.nameOf(index, "position"), "a vector { x, y, z }", position);
      const x = isFlat ? position.y + originY : position.x + originX;
      const y = isFlat ? 0 : position.y + originY;
      const z = isFlat ? position.x + originX : (position.z ?? 0) + originZ;
      if (!(x * x + y * y + z * z < LARGEST * LARGEST)) continue;

      // Lists seldom change their order, so the unit that came next last time spares a look-up.
      const id = side ? state.id : (state.id ?? index);
      let unit = before < 0 ? roster.first : marks[before * MARK_STRIDE + NEXT];
      let stamp = marks[unit * MARK_STRIDE + STAMP];
      if (ids[unit] !== id || (stamp & Flag.ENEMY) !== side) {
        unit = this.find(roster, id, index, before, time);
        ({ rows, marks, radii } = this);
        stamp = marks[unit * MARK_STRIDE + STAMP];
      }
      before = unit;
      if ((stamp & ~FLAG_BITS) === reading) {
        if (states[marks[unit * MARK_STRIDE + INDEX]] === state) continue;
        reject(roster.nameOf(index, "id"), "different from every other", id);
      }
      const { radius, health = Infinity } = state;
      const isReshaped = state.size !== undefined || (radius !== undefined && radius !== radii[unit]);
      if (isReshaped && !this.readShape(unit, state, roster, index)) continue;
      let flags = state.path === undefined || !side ? side : side | Flag.HAS_PATH;
      if (state.rotation && this.readRotation(unit, state.rotation, roster, index)) flags |= Flag.HAS_ROTATION;

      const at = unit * Row.STRIDE;
      const dx = x - rows[at];
      const dy = y - rows[at + 1];
      const dz = z - rows[at + 2];
      const elapsed = time - rows[at + Row.TIME];
      const hasStayed = (stamp & (~FLAG_BITS | Flag.ALIVE)) === stayed;
      const isFar = !hasStayed || dx * dx + dy * dy + dz * dz > 16 * radii[unit] * radii[unit];
      if (isFar && elapsed > 0 && elapsed < Infinity && this.hasJumped(unit, dx, dy, dz, elapsed, health))
        flags |= Flag.JUMPED;
      const step = elapsed > longestStep || flags & Flag.JUMPED ? 0 : elapsed;
      const perSecond = step > 0 ? 1 / step : 0;
      let vx = dx * perSecond;
      let vy = dy * perSecond;
      let vz = dz * perSecond;
      if (state.velocity && this.readVector(velocity, state.velocity, roster, index, "velocity")) {
        ({ x: vx, y: vy, z: vz } = velocity);
        flags |= Flag.HAS_VELOCITY;
      }
      if (elapsed > 0) {
        if (!(flags & Flag.HAS_PATH)) {
          const isHeld =
            flags & Flag.HAS_VELOCITY && dx === 0 && dy === 0 && dz === 0 && vx * vx + vy * vy + vz * vz > 0;
          flags |= this.remember(unit, vx, vy, vz, stamp & Flag.HAS_PATH ? 0 : step, Boolean(isHeld));
          if (state.age !== undefined || state.acceleration) flags |= this.readAgeAndPull(unit, state, roster, index);
        }
        rows[at + Row.VELOCITY] = vx;
        rows[at + Row.VELOCITY + 1] = vy;
        rows[at + Row.VELOCITY + 2] = vz;
        rows[at + Row.TIME] = time;
      } else {
        // Another gunner's list has had it in this frame.
        ({ x: vx, y: vy, z: vz } = this.vector(unit, Row.VELOCITY, velocity));
        flags =
          (flags & ~Flag.HAS_VELOCITY) |
          (stamp & (Flag.HAS_VELOCITY | Flag.HAS_ACCELERATION | Flag.JOLTED | Flag.JUMPED));
      }
      rows[at] = x;
      rows[at + 1] = y;
      rows[at + 2] = z;
      rows[at + Row.HEALTH] = health;
      marks[unit * MARK_STRIDE + INDEX] = index;
      marks[unit * MARK_STRIDE + STAMP] = reading | flags | (health <= 0 ? 0 : Flag.ALIVE);
      if (health <= 0) continue;

      listed[count++] = unit;
      if (vx * vx + vy * vy + vz * vz > fastest) fastest = vx * vx + vy * vy + vz * vz;
      if (!hasStayed || flags & Flag.JUMPED) roster.arrive(unit);
      else if (dx * dx + dz * dz > furthest) furthest = dx * dx + dz * dz;
    }
    roster.count = count;
    roster.topSpeed = Math.sqrt(fastest);
    roster.drift += Math.sqrt(furthest);
  }

  /** For a unit that has moved far, or was not in the list before. Its row is still as it was then. */
  private hasJumped(unit: number, dx: number, dy: number, dz: number, elapsed: number, health: number): boolean {
    const course = this.vector(unit, Row.VELOCITY, vec3());
    const off = length(addScaled(vec3(), vec3(dx, dy, dz), course, -elapsed));
    // Where positions come only now and then, each step is a leap. The unit's tracker can tell one from a jump.
    const isMoved =
      !this.isRough(unit) && isJump(off, length(course), elapsed, this.shapes[unit].radius, this.scaleOf(unit));
    const wasAway = elapsed > 1.5 * this.dt || !this.has(unit, Flag.ALIVE);
    const isReborn = wasAway && health > 0 && (isMoved || health > this.at(unit, Row.HEALTH));
    if (isReborn || isMoved) (isReborn ? this.reborn : this.jumped).push(unit);
    return isReborn || isMoved;
  }

  /** Gives the flag for an acceleration, if there is one. */
  private readAgeAndPull(unit: number, { age = 0, acceleration }: TargetState, roster: Roster, index: number): number {
    if (typeof age !== "number") reject(roster.nameOf(index, "age"), "a number of seconds", age);
    // Two machines' clocks may put a snapshot a little in the future.
    this.past[unit * Row.STRIDE + Row.AGE] = isUsable(age) ? age : Number.NaN;
    if (age !== 0) this.past[unit * Row.STRIDE + Row.ROUGHNESS] = ROUGHEST;
    if (!acceleration) return 0;
    this.accelerations[unit] ??= vec3();
    const isRead = this.readVector(this.accelerations[unit], acceleration, roster, index, "acceleration");
    return isRead && length(this.accelerations[unit]) > 0 ? Flag.HAS_ACCELERATION : 0;
  }

  /** Says whether it is usable. */
  private readVector(out: Vec3, given: VectorLike, roster: Roster, index: number, field: string): boolean {
    const isVector = typeof given.x === "number" && typeof given.y === "number";
    return (
      readUsable(out, given, isVector ? "" : roster.nameOf(index, field)) !== undefined &&
      Boolean(this.space.vectorIn(out))
    );
  }

  /** Moves a unit's past on, as it takes a new velocity. Gives the flag for a jolt, if that is one. */
  private remember(unit: number, vx: number, vy: number, vz: number, step: number, isHeld: boolean): number {
    const { rows, past } = this;
    const at = unit * Row.STRIDE;
    const x = rows[at + Row.VELOCITY];
    const y = rows[at + Row.VELOCITY + 1];
    const z = rows[at + Row.VELOCITY + 2];
    const stepBefore = past[at + Row.STEP];
    const roughness = past[at + Row.ROUGHNESS];
    const jump = this.scaleOf(unit) * leastJump((step + stepBefore) / 2);
    past[at + Row.VELOCITY_BEFORE] = x;
    past[at + Row.VELOCITY_BEFORE + 1] = y;
    past[at + Row.VELOCITY_BEFORE + 2] = z;
    past[at + Row.STEP_BEFORE] = stepBefore;
    past[at + Row.STEP] = step;
    past[at + Row.AGE] = 0;
    this.fresh[this.freshCount++] = unit;
    const isJolted =
      (vx - x) * (vx - x) + (vy - y) * (vy - y) + (vz - z) * (vz - z) > jump * jump && step * stepBefore > 0;
    if (isJolted || isHeld) past[at + Row.ROUGHNESS] = Math.min(roughness + (isHeld ? ROUGHEST : 1), ROUGHEST);
    else if (roughness > 0) past[at + Row.ROUGHNESS] = roughness - CALMING * step;
    return isJolted ? Flag.JOLTED : 0;
  }

  /** Looks a unit up, or admits it, and notes that it comes after `before`. */
  private find(roster: Roster, id: unknown, index: number, before: number, time: number): number {
    if (id === undefined) reject(roster.nameOf(index, "id"), "anything that tells it from the others", id);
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
    const shape = readShape(state, this.shapes[unit], roster.nameOf(index, ""), this.space);
    if (!shape) return false;
    this.shapes[unit] = shape;
    this.radii[unit] = shape.isSphere ? shape.radius : -shape.radius;
    return true;
  }

  private readRotation(unit: number, rotation: Quat, roster: Roster, index: number): boolean {
    this.rotations[unit] ??= quat();
    return readRotation(this.rotations[unit], rotation, roster.nameOf(index, ""), this.space) !== undefined;
  }
}
