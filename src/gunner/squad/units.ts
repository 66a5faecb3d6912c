import { Digest } from "../../math/digest.ts";
import type { Quat } from "../../math/quat.ts";
import { grown } from "../../math/rows.ts";
import { type Shape, sphere } from "../../math/shape.ts";
import { set, type Vec3, vec3 } from "../../math/vec3.ts";
import * as Flag from "./flag.ts";
import type { TargetState } from "./frame.ts";
import { Roster } from "./roster.ts";
import * as Row from "./row.ts";
import { Space } from "./space.ts";

/** Offsets within a unit's marks: its stamp, its place in the latest list, and the unit that came after it there. */
export const STAMP = 0;
export const INDEX = 1;
export const NEXT = 2;
export const MARK_STRIDE = 3;
/** A stamp has its flags in these bits, and above them the number of the reading that last listed it. */
export const FLAG_BITS = 0xff;

/** Recent jolts beyond which a unit is rough. A corner makes two. */
const ROUGH = 2.5;
/** Seconds before a forgotten unit's number is given to another, which is longer than a gunner remembers a target. */
export const QUARANTINE = 11;

const NO_ID = Symbol();
const USUAL_SHAPE = /* @__PURE__ */ sphere(1);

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
  /** Metres: no ally reaches higher, or is larger. */
  alliesTop = -Infinity;
  largestAlly = 0;
  marks: Int32Array = new Int32Array(0);
  /** As each was last given, so that a shape is made afresh only when that changes. A box's is negative. */
  radii: Float64Array = new Float64Array(0);
  reading: number = FLAG_BITS + 1;
  private readonly free: { unit: number; time: number }[] = [];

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

  admit(roster: Roster, id: unknown, time: number): number {
    const unit = this.free[0]?.time < time - QUARANTINE ? (this.free.shift()?.unit as number) : this.ids.length;
    if (unit >= this.radii.length) {
      const count = Math.ceil(1.5 * unit) + 4;
      this.rows = grown(this.rows, count * Row.STRIDE);
      this.past = grown(this.past, count * Row.STRIDE);
      this.radii = grown(this.radii, count);
      this.marks = grown(this.marks, count * MARK_STRIDE);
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
}
