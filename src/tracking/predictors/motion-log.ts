import { set, type Vec3 } from "../../math/vec3.ts";
import type { Track } from "../track.ts";

/** Seconds: the spans over which velocity is averaged. Differences between the averages measure acceleration. */
export const SPANS: readonly number[] = [0.04, 0.12, 0.3, 0.7, 1.6];

/** Where each part of a moment starts. Vectors are x, y, z, and there is an average velocity for each span. */
export const MomentField = { time: 0, position: 1, velocity: 4, averages: 7, topSpeed: 22, smoothness: 23 } as const;
const STRIDE = 24;
const CAPACITY = 96;
/** Seconds between the moments that are kept. */
const INTERVAL = 0.19;
/** Smoothness compares accelerations this many seconds apart, and remembers this many, from above this fraction of top speed. */
const SMOOTHNESS = { step: 0.075, memory: 150, leastPace: 0.1 };
/** A change of velocity under this fraction of the top speed may be no more than a physics engine's rounding. */
const ROUNDING = 2e-4;
/** The span over which a speed must be held to count as a top speed. */
const STEADY_SPAN = 3;
/** Seconds. After a longer gap in the observations, it starts again. */
const LONGEST_GAP = 3;
/** Seconds in which a top speed is forgotten. */
const TOP_SPEED_MEMORY = 200;
/** A step this many times as fast as the target has been, and longer than the target is wide, is a teleport. */
const TELEPORT = 5;

const step = /* @__PURE__ */ new Float64Array(3);

/** A summary of how a target is moving, from observations at any rate, and the summaries of its last 18 s or more. */
export class MotionLog {
  readonly now: Float64Array = new Float64Array(STRIDE).fill(-Infinity, 0, 1);
  /** The newest kept moment's number. */
  latest = -1;
  private readonly rows = new Float64Array(CAPACITY * STRIDE);
  /** The number of the first moment since the last gap. */
  private first = 0;
  private keptAt = -Infinity;
  private startedAt = 0;
  private stepSpeed = 0;
  private comparedAt = -Infinity;
  private readonly change = [0, 0, 0];
  private comparisons = 0;

  constructor(private readonly track: Track) {}

  get oldest(): number {
    return Math.max(this.first, this.latest - CAPACITY + 1);
  }

  moment(number: number): Float64Array {
    const at = (number % CAPACITY) * STRIDE;
    return this.rows.subarray(at, at + STRIDE);
  }

  timeOf(number: number): number {
    return this.rows[(number % CAPACITY) * STRIDE + MomentField.time];
  }

  /** The position at a time between moment `later` and the one before it. */
  positionAt(time: number, later: number, out: Vec3): Vec3 {
    const { rows } = this;
    const from = ((later - 1) % CAPACITY) * STRIDE + MomentField.position;
    const to = (later % CAPACITY) * STRIDE + MomentField.position;
    const fraction = (time - this.timeOf(later - 1)) / (this.timeOf(later) - this.timeOf(later - 1));
    const along = (axis: number): number => rows[from + axis] + (rows[to + axis] - rows[from + axis]) * fraction;
    return set(out, along(0), along(1), along(2));
  }

  /** Takes in the track's latest update. */
  record(): void {
    const { now, track } = this;
    const { time, velocity, grounded } = track;
    const position = track.slidingAt ?? track.position;

    const elapsed = time - now[MomentField.time];
    if (!(elapsed > 0)) return;
    const dt = elapsed > LONGEST_GAP ? Infinity : elapsed;
    if (dt === Infinity) this.first = this.latest + 1;
    const y = grounded ? 0 : position.y;
    step[0] = (position.x - now[MomentField.position]) / dt;
    step[1] = (y - now[MomentField.position + 1]) / dt;
    step[2] = (position.z - now[MomentField.position + 2]) / dt;
    now[MomentField.time] = time;
    now[MomentField.position] = position.x;
    now[MomentField.position + 1] = y;
    now[MomentField.position + 2] = position.z;
    now[MomentField.velocity] = velocity.x;
    now[MomentField.velocity + 1] = grounded ? 0 : velocity.y;
    now[MomentField.velocity + 2] = velocity.z;
    this.average(dt);
    if (time >= this.comparedAt + SMOOTHNESS.step) this.compare();
    if (time < this.keptAt + INTERVAL) return;
    this.keptAt = time;
    this.rows.set(now, (++this.latest % CAPACITY) * STRIDE);
  }

  private average(dt: number): void {
    const { now, track } = this;
    const speed = Math.sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    const teleported =
      speed * dt > 2 * track.shape.radius && speed > TELEPORT * Math.max(this.stepSpeed, now[MomentField.topSpeed]);
    this.stepSpeed = speed;
    if (dt === Infinity || teleported) {
      this.startedAt = track.time;
      for (let at = MomentField.averages; at < MomentField.topSpeed; at++) now[at] = now[at - 3];
      return;
    }
    const leastGain = dt / (track.time - this.startedAt);
    for (let index = 0, at = MomentField.averages; index < SPANS.length; index++) {
      const spans = dt / SPANS[index];
      // Close to 1 − e^−spans.
      const gain = Math.max(1 - 1 / (1 + spans * (1 + spans * (0.5 + spans / 4))), leastGain);
      // Without the last term, an average would decay into subnormal numbers, which are slow.
      for (let axis = 0; axis < 3; axis++, at++) now[at] += (step[axis] - now[at]) * gain + 1e-30;
    }
    const at = MomentField.averages + 3 * STEADY_SPAN;
    const steadySpeed = Math.sqrt(now[at] * now[at] + now[at + 2] * now[at + 2]);
    now[MomentField.topSpeed] = Math.max(steadySpeed, now[MomentField.topSpeed] * (1 - dt / TOP_SPEED_MEMORY));
  }

  /** Smoothness is how well one acceleration agrees with the next: near 1 for a true path, and 0 where noise drowns it. */
  private compare(): void {
    const { now, change, track } = this;
    let product = 0;
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      const latest = now[MomentField.averages + axis] - now[MomentField.averages + 3 + axis];
      product += latest * change[axis];
      squares += (latest * latest + change[axis] * change[axis]) / 2;
      change[axis] = latest;
    }
    this.comparedAt = track.time;
    if (
      !(
        squares > ROUNDING * ROUNDING * now[MomentField.topSpeed] * now[MomentField.topSpeed] + 1e-12 &&
        this.stepSpeed > SMOOTHNESS.leastPace * now[MomentField.topSpeed]
      )
    )
      return;
    this.comparisons = Math.min(this.comparisons + 1, SMOOTHNESS.memory);
    now[MomentField.smoothness] += (product / squares - now[MomentField.smoothness]) / this.comparisons;
  }
}
