import type { Path } from "../../../ballistics/options.ts";
import { clamp, norm } from "../../../math/scalar.ts";
import { addScaled, clone, distance, lerp, scale, set, subtract, type Vec3, vec3 } from "../../../math/vec3.ts";
import { FLIGHTS, type LineOfFire } from "../../line-of-fire.ts";

/** A gun's line of fire, and the seconds by which its knowledge of the target is late. */
export type Gun = { line: LineOfFire; delay: number };

/**
 * What a target did while a shell flew: its mean velocity and its last, as fractions of its top speed. x is across the line
 * of fire, the way that it was going, y is up and z is away from the gun. The mean's x is the guess factor.
 */
export type Escape = { mean: Vec3; last: Vec3 };

const work = /* @__PURE__ */ vec3();

/** All the shells that a gun could fire at one moment, spreading out towards a target. */
export class Wave {
  readonly start: Vec3;
  /** Metres to the target, and the seconds until a shell would reach where it is. */
  readonly range: number;
  readonly flight: number;
  /** Level unit vectors: away from the gun, and across the line the way that the target is going. */
  readonly away: Vec3;
  readonly across: Vec3;
  /** The level unit vector of the target's course, as an `Escape` has it. */
  readonly heading: Vec3;

  /** The target is at `position` at `time`, and last moved along `course`. `topSpeed` is in m/s. */
  constructor(
    readonly gun: Gun,
    readonly time: number,
    position: Vec3,
    course: Vec3,
    readonly topSpeed: number,
  ) {
    const { line, delay } = gun;
    this.start = clone(position);
    this.range = distance(position, line.origin);
    this.flight = line.timeAt(position) - line.firedAt + delay;
    const { x, z } = subtract(work, position, line.origin);
    const level = norm(x, z);
    const away = level > 0 ? vec3(x / level, 0, z / level) : vec3(0, 0, 1);
    const way = course.x * away.z - course.z * away.x < 0 ? -1 : 1;
    this.away = away;
    this.across = vec3(way * away.z, 0, -way * away.x);
    const { x: aside, z: onward } = this.measure(course, work);
    const speed = norm(aside, onward);
    this.heading = speed > 0 ? vec3(aside / speed, 0, onward / speed) : vec3(1, 0, 0);
  }

  /** Metres that the target can go before the wave arrives. */
  get reach(): number {
    return this.topSpeed * this.flight;
  }

  /** Seconds from the wave's start until it reaches a place. */
  secondsTo(point: Vec3): number {
    const { flight, gun } = this;
    const seconds = flight + (distance(point, gun.line.origin) - this.range) * gun.line.slope;
    return clamp(seconds, FLIGHTS.shortest * flight, FLIGHTS.longest * flight);
  }

  /** A velocity as an `Escape` has it. */
  measure({ x, y, z }: Vec3, out: Vec3): Vec3 {
    const { across, away } = this;
    return scale(out, set(out, x * across.x + z * across.z, y, x * away.x + z * away.z), 1 / this.topSpeed);
  }

  /** A velocity on another wave, where the target had that `heading`, turned to match the one that it has on this. */
  align({ x, y, z }: Vec3, heading: Vec3): Vec3 {
    const [ahead, aside] = [x * heading.x + z * heading.z, z * heading.x - x * heading.z];
    return vec3(ahead * this.heading.x - aside * this.heading.z, y, ahead * this.heading.z + aside * this.heading.x);
  }

  /** The mean velocity, as an `Escape` has it, that takes the target to where the wave meets it at `point`. */
  meanTo(point: Vec3, out: Vec3): Vec3 {
    const seconds = this.secondsTo(point);
    return this.measure(scale(out, subtract(out, point, this.start), 1 / seconds), out);
  }

  /** Where the wave meets a target with that mean velocity. */
  endOf(mean: Vec3, out: Vec3): Vec3 {
    const velocity = this.velocityOf(mean, work);
    let seconds = this.flight;
    for (let round = 0; round < 2; round++) seconds = this.secondsTo(addScaled(out, this.start, velocity, seconds));
    return addScaled(out, this.start, velocity, seconds);
  }

  /** A smooth way to `end`, with an escape's `last` velocity there, by seconds from the wave's start. */
  pathOf(end: Vec3, last: Vec3): Path {
    const final = this.velocityOf(last, vec3());
    const seconds = this.secondsTo(end);
    const overall = scale(vec3(), subtract(work, end, this.start), 1 / seconds);
    return (time, out) => {
      const part = Math.min(time / seconds, 1);
      return addScaled(out, end, lerp(work, overall, final, part * part), time - seconds);
    };
  }

  private velocityOf({ x, y, z }: Vec3, out: Vec3): Vec3 {
    const { across, away } = this;
    return scale(out, set(out, x * across.x + z * away.x, y, x * across.z + z * away.z), this.topSpeed);
  }
}
