import type { VectorLike } from "../../ballistics/options.ts";
import { reject } from "../../ballistics/validate.ts";
import { type Quat, quat } from "../../math/quat.ts";
import { grown } from "../../math/rows.ts";
import { addScaled, length, type Vec3, vec3 } from "../../math/vec3.ts";
import { isUsable, LARGEST, readUsable } from "../../tracking/input.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import { isJump } from "../../tracking/sampler.ts";
import * as Flag from "./flag.ts";
import { readRotation, readShape, type TargetState } from "./frame.ts";
import type { Roster } from "./roster.ts";
import * as Row from "./row.ts";
import { FLAG_BITS, INDEX, MARK_STRIDE, NEXT, STAMP, type Units } from "./units.ts";

/** Jolts that are forgotten in a second, and the most that are counted. */
const CALMING = 2;
const ROUGHEST = 6;
/** Seconds. Across a longer gap than this, and than a frame, no velocity is measured. */
const LONGEST_STEP = 0.25;

const velocity = /* @__PURE__ */ vec3();

/** Reads a game's lists into the squad's columns. */
export class Intake {
  /** The units that the latest reading found to have jumped, and those that have come back as if new. */
  readonly jumped: number[] = [];
  readonly reborn: number[] = [];
  /** The units that the latest reading was the first in this frame to list, but for those with a path. Only the first `freshCount` count. */
  fresh: Int32Array = new Int32Array(0);
  freshCount = 0;
  private dt = 0;

  constructor(private readonly units: Units) {}

  /** Takes in both sides' lists, in a frame that began `dt` seconds after the last. */
  read(targets: Iterable<TargetState>, allies: Iterable<TargetState>, time: number, dt: number): void {
    this.dt = dt;
    this.units.reading = (this.units.reading + FLAG_BITS + 1) | 0;
    this.freshCount = this.jumped.length = this.reborn.length = 0;
    this.readList(this.units.enemies, targets, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.readList(this.units.allies, allies, time, Math.max(LONGEST_STEP, 1.5 * dt));
    this.measureAllies();
  }

  /** This is the loop that a crowd pays for. It touches each number once, and leaves whatever is rare to other methods. */
  private readList(roster: Roster, given: Iterable<TargetState>, time: number, longestStep: number): void {
    roster.begin(given);
    const { states, listed } = roster;
    if (this.fresh.length < this.freshCount + states.length)
      this.fresh = grown(this.fresh, 2 * (this.freshCount + states.length));
    const { ids, reading } = this.units;
    const { x: originX, y: originY, z: originZ } = this.units.space.origin;
    const { isFlat } = this.units.space;
    const side = roster === this.units.enemies ? Flag.ENEMY : 0;
    const stayed = (reading - FLAG_BITS - 1) | Flag.ALIVE;
    let { rows, marks, radii } = this.units;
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
        ({ rows, marks, radii } = this.units);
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
        ({ x: vx, y: vy, z: vz } = this.units.vector(unit, Row.VELOCITY, velocity));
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
    const course = this.units.vector(unit, Row.VELOCITY, vec3());
    const off = length(addScaled(vec3(), vec3(dx, dy, dz), course, -elapsed));
    // Where positions come only now and then, each step is a leap. The unit's tracker can tell one from a jump.
    const isMoved =
      !this.units.isRough(unit) &&
      isJump(off, length(course), elapsed, this.units.shapes[unit].radius, this.units.scaleOf(unit));
    const wasAway = elapsed > 1.5 * this.dt || !this.units.has(unit, Flag.ALIVE);
    const isReborn = wasAway && health > 0 && (isMoved || health > this.units.at(unit, Row.HEALTH));
    if (isReborn || isMoved) (isReborn ? this.reborn : this.jumped).push(unit);
    return isReborn || isMoved;
  }

  /** Gives the flag for an acceleration, if there is one. */
  private readAgeAndPull(unit: number, { age = 0, acceleration }: TargetState, roster: Roster, index: number): number {
    if (typeof age !== "number") reject(roster.nameOf(index, "age"), "a number of seconds", age);
    // Two machines' clocks may put a snapshot a little in the future.
    this.units.past[unit * Row.STRIDE + Row.AGE] = isUsable(age) ? age : Number.NaN;
    if (age !== 0) this.units.past[unit * Row.STRIDE + Row.ROUGHNESS] = ROUGHEST;
    if (!acceleration) return 0;
    this.units.accelerations[unit] ??= vec3();
    const isRead = this.readVector(this.units.accelerations[unit], acceleration, roster, index, "acceleration");
    return isRead && length(this.units.accelerations[unit]) > 0 ? Flag.HAS_ACCELERATION : 0;
  }

  /** Says whether it is usable. */
  private readVector(out: Vec3, given: VectorLike, roster: Roster, index: number, field: string): boolean {
    const isVector = typeof given.x === "number" && typeof given.y === "number";
    return (
      readUsable(out, given, isVector ? "" : roster.nameOf(index, field)) !== undefined &&
      Boolean(this.units.space.vectorIn(out))
    );
  }

  /** Moves a unit's past on, as it takes a new velocity. Gives the flag for a jolt, if that is one. */
  private remember(unit: number, vx: number, vy: number, vz: number, step: number, isHeld: boolean): number {
    const { rows, past } = this.units;
    const at = unit * Row.STRIDE;
    const x = rows[at + Row.VELOCITY];
    const y = rows[at + Row.VELOCITY + 1];
    const z = rows[at + Row.VELOCITY + 2];
    const stepBefore = past[at + Row.STEP];
    const roughness = past[at + Row.ROUGHNESS];
    const jump = this.units.scaleOf(unit) * leastJump((step + stepBefore) / 2);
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
    const unit = roster.units.get(id) ?? this.units.admit(roster, id, time);
    if (before < 0) roster.first = unit;
    else this.units.marks[before * MARK_STRIDE + NEXT] = unit;
    return unit;
  }

  private measureAllies(): void {
    const { listed, count } = this.units.allies;
    this.units.alliesTop = -Infinity;
    this.units.largestAlly = 0;
    for (let index = 0; index < count; index++) {
      const { radius } = this.units.shapes[listed[index]];
      this.units.largestAlly = Math.max(this.units.largestAlly, radius);
      this.units.alliesTop = Math.max(this.units.alliesTop, this.units.at(listed[index], Row.POSITION + 1) + radius);
    }
  }

  private readShape(unit: number, state: TargetState, roster: Roster, index: number): boolean {
    const shape = readShape(state, this.units.shapes[unit], roster.nameOf(index, ""), this.units.space);
    if (!shape) return false;
    this.units.shapes[unit] = shape;
    this.units.radii[unit] = shape.isSphere ? shape.radius : -shape.radius;
    return true;
  }

  private readRotation(unit: number, rotation: Quat, roster: Roster, index: number): boolean {
    this.units.rotations[unit] ??= quat();
    return readRotation(this.units.rotations[unit], rotation, roster.nameOf(index, ""), this.units.space) !== undefined;
  }
}
