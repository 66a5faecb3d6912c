import { log } from "../../../math/elementary.ts";
import { clamp } from "../../../math/scalar.ts";
import { addScaled, clone, copy, dot, length, lerp, subtract, type Vec3, vec3 } from "../../../math/vec3.ts";
import type { Track } from "../../track.ts";
import type { Wave } from "./wave.ts";

/** What two moments are compared by. None has a unit, so that they hold at any scale. */
export const TRAITS = [
  "flight",
  "pace",
  "retreat",
  "climb",
  "speed",
  "acceleration",
  "sinceReversal",
  "sinceBraking",
  "sinceChange",
  "roomAhead",
  "roomBehind",
  "roomOnCourse",
  "lateTravel",
  "travel",
  "lastWaveFactor",
  "firstWaveDue",
] as const;

/** As fractions of its top speed: the least that counts as moving, and as a change of speed in a flight's time. */
const LEAST = { speed: 0.02, change: 0.25 };
/** Room beyond this many times the target's reach makes no difference. */
const AMPLE_ROOM = 1.4;
/** Places remembered, one for each virtual wave. */
const TRAIL = 20;

const work = /* @__PURE__ */ vec3();
const other = /* @__PURE__ */ vec3();

/** The level box in which targets have been seen, which stands for walls that the gunner was never told of. */
export class Arena {
  private readonly min = { x: Infinity, z: Infinity };
  private readonly max = { x: -Infinity, z: -Infinity };

  include({ x, z }: Vec3): void {
    const { min, max } = this;
    [min.x, min.z, max.x, max.z] = [Math.min(min.x, x), Math.min(min.z, z), Math.max(max.x, x), Math.max(max.z, z)];
  }

  /** Metres by which a place is outside. */
  excess({ x, z }: Vec3): number {
    const { min, max } = this;
    return Math.max(0, min.x - x, x - max.x, min.z - z, z - max.z);
  }

  /** How many steps from `from` the edge is. */
  room(from: Vec3, step: Vec3): number {
    const along = (axis: "x" | "z"): number =>
      step[axis] === 0 ? Infinity : ((step[axis] > 0 ? this.max : this.min)[axis] - from[axis]) / step[axis];
    return Math.max(0, Math.min(along("x"), along("z")));
  }
}

/** A target's motion as it really is, with no knock-back taken out, since a dodge can be as sudden as one. */
export class Situation {
  time = -Infinity;
  readonly position: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  /** Its velocity when it last moved. */
  readonly course: Vec3 = vec3();
  /** m/s², along its course. */
  private acceleration = 0;
  private reversedAt = -Infinity;
  private brakedAt = -Infinity;
  private changedAt = -Infinity;
  private readonly trail: { time: number; position: Vec3 }[] = [];

  /** `flight` is the seconds that shells take, which sets what counts as a change. */
  observe({ time, position, slidingAt, velocity, slide }: Track, topSpeed: number, flight: number): void {
    if (!(time > this.time)) return;
    const before = length(this.velocity);
    const speed = length(addScaled(this.velocity, velocity, slide, 1));
    this.acceleration = (speed - before) / (time - this.time);
    this.time = time;
    copy(this.position, slidingAt ?? position);
    const change = (this.acceleration * flight) / topSpeed;
    if (change < -LEAST.change) this.brakedAt = time;
    if (Math.abs(change) > LEAST.change) this.changedAt = time;
    if (speed < LEAST.speed * topSpeed) return;
    if (dot(this.velocity, this.course) < 0) this.reversedAt = time;
    copy(this.course, this.velocity);
  }

  mark(): void {
    if (this.trail.push({ time: this.time, position: clone(this.position) }) > TRAIL) this.trail.shift();
  }

  /** In the order of `TRAITS`. `shells` are the real waves in the air, oldest first. */
  describe(wave: Wave, arena: Arena, shells: Wave[]): number[] {
    const { flight, reach, topSpeed, across, away } = wave;
    const { time, position, course } = this;
    const { x: pace, y: climb, z: retreat } = wave.measure(this.velocity, work);
    const since = (then: number): number => 1 / (1 + (2 * (time - then)) / flight);
    const room = (step: Vec3): number => Math.min((arena.room(position, step) * length(step)) / reach, AMPLE_ROOM);
    // An orbit bends towards the gun.
    const bend = Math.min(reach / (3 * wave.range), 1);
    const roomAcross = (way: number): number =>
      room(addScaled(other, addScaled(other, vec3(), across, way), away, -bend));
    const earlier = shells.filter((shell) => time - shell.time > flight / 16);
    const [first, last] = [earlier[0], earlier.at(-1)];
    return [
      log(flight),
      pace,
      retreat,
      climb,
      length(this.velocity) / topSpeed,
      clamp((this.acceleration * flight) / topSpeed, -1, 1),
      since(this.reversedAt),
      since(this.brakedAt),
      since(this.changedAt),
      roomAcross(1),
      roomAcross(-1),
      room(course) || 0,
      this.travel(wave, flight / 3),
      this.travel(wave, flight),
      last ? dot(subtract(work, position, last.start), across) / reach : 0,
      first ? (first.time + first.secondsTo(position) - time) / flight : 1,
    ];
  }

  /** Its mean speed across the line over the last `seconds`, as a fraction of its top speed. */
  private travel(wave: Wave, seconds: number): number {
    const then = this.time - seconds;
    const next = this.trail.findIndex(({ time }) => time >= then);
    const [from, to] = [this.trail[next - 1], this.trail[next] ?? this];
    const was = from ? lerp(work, from.position, to.position, (then - from.time) / (to.time - from.time)) : to.position;
    return dot(subtract(work, this.position, was), wave.across) / (wave.topSpeed * seconds);
  }
}
