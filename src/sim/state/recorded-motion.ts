import { atan2 } from "../../math/elementary.ts";
import { norm } from "../../math/scalar.ts";
import { clone, copy, scale, set, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { SAME_TIME } from "../../tracking/track.ts";

export type MotionSample = readonly [time: number, x: number, y: number, z: number];

/** Where a unit was seen, and when in the run, in seconds. */
export type LastSeen = { time: number; position: Vec3 };

/** Seconds. Samples further apart than this are waypoints, and the hull is in plain sight on its way between them. */
const LONGEST_BLIND = 2;
/** Sightings that are kept from earlier ticks, for a tracker that starts late. */
const KEPT = 8;
/** m/s. A slower unit has no direction worth facing. */
export const STANDING = 0.2;

/**
 * A recording as it is played. The hull moves in a straight line from each sample to the next, so its place and its
 * velocity give the next one away. Gunners are therefore shown only `sightings` and `seen`: the samples whose time has come.
 */
export class RecordedMotion {
  /** Oldest first. The last `fresh` of them came in the latest tick. */
  readonly sightings: LastSeen[] = [];
  fresh = 0;
  /** The latest sighting, with the velocity and heading that led to it. */
  readonly seen: { position: Vec3; velocity: Vec3; heading: number };
  /** Radians: where the hull faces. */
  heading: number;
  /** The hull's velocity, smoothed, which it turns and leans by. */
  readonly drift: Vec3 = vec3();
  /** Seconds into the run at which the first sample was played. */
  private startTime = 0;
  /** The first sample whose time is still to come. */
  private next = 0;

  /** `heading` is for a unit that starts out standing. */
  constructor(
    private readonly samples: readonly MotionSample[],
    heading: number,
  ) {
    const [[time, x, y, z], second = samples[0]] = samples;
    const seconds = second[0] - time || 1;
    set(this.drift, (second[1] - x) / seconds, (second[2] - y) / seconds, (second[3] - z) / seconds);
    this.heading = norm(this.drift.x, this.drift.z) > STANDING ? atan2(this.drift.x, this.drift.z) : heading;
    this.seen = { position: vec3(x, y, z), velocity: vec3(), heading };
  }

  begin(time: number): void {
    this.startTime = time;
  }

  /** Plays on to a time in the run, and gives the hull's place then. `settle` puts a point on the ground, if need be. */
  advance(time: number, out: Vec3, settle: (point: Vec3, heading: number) => void): Vec3 {
    const { samples, sightings, seen } = this;
    const timeOf = (index: number): number => this.startTime + (samples[index][0] - samples[0][0]);
    const sight = (when: number, position: Vec3): void => {
      settle(position, seen.heading);
      this.see({ time: when, position });
    };
    sightings.splice(0, sightings.length - KEPT);
    this.fresh = 0;
    for (; this.next < samples.length && timeOf(this.next) <= time + SAME_TIME; this.next++) {
      const [, x, y, z] = samples[this.next];
      sight(Math.min(timeOf(this.next), time), vec3(x, y, z));
    }
    const from = samples[this.next - 1];
    const to = samples[this.next] ?? from;
    const gap = to === from ? Infinity : to[0] - from[0];
    const fraction = Math.max(0, time - timeOf(this.next - 1)) / gap;
    const along = (axis: 1 | 2 | 3): number => from[axis] + (to[axis] - from[axis]) * fraction;
    set(out, along(1), along(2), along(3));
    if (gap > LONGEST_BLIND + SAME_TIME) sight(time, clone(out));
    settle(out, this.heading);
    return out;
  }

  private see(sighting: LastSeen): void {
    const { sightings, seen } = this;
    const { velocity } = seen;
    const seconds = sighting.time - (sightings.at(-1)?.time ?? -Infinity);
    if (seconds <= SAME_TIME) return;
    scale(velocity, subtract(velocity, sighting.position, seen.position), 1 / seconds);
    copy(seen.position, sighting.position);
    if (norm(velocity.x, velocity.z) > STANDING) seen.heading = atan2(velocity.x, velocity.z);
    sightings.push(sighting);
    this.fresh++;
  }
}
