import type { Shape } from "../math/shape.ts";
import { clone, type Vec3, vec3, ZERO } from "../math/vec3.ts";

/** Seconds. Two times this close are the same: sums of frame times never come out exact. */
export const SAME_TIME = 1e-6;

/** The best estimate of one target's motion. A tracker keeps it up to date, and predictors read it. */
export class Track {
  /** What the game calls the target. */
  id: unknown;
  /** Seconds: when it was last observed. −∞ until then. */
  time = -Infinity;
  readonly position: Vec3 = vec3();
  /** Where it really is, during a slide. `position` is then where the slide will end. */
  slidingAt: Vec3 | undefined;
  readonly velocity: Vec3 = vec3();
  /** m/s that it has beyond `velocity`, during a slide. */
  slide: Readonly<Vec3> = ZERO;
  /** Radians: 0 is +z and π/2 is +x. It is not wrapped, so two headings differ by the turning between them. */
  heading = 0;
  /** Radians a second. */
  turnRate = 0;
  /** m/s along the heading, and m/s². The speed is negative for a hull in reverse. */
  speed = 0;
  acceleration = 0;
  /** m/s², upward. */
  climbAcceleration = 0;
  /** Seconds for which it has had that downward acceleration and no other, as a thrown thing has. */
  fallingFor = 0;
  /** m/s²: its acceleration, if the game gives one. */
  pull: Vec3 | undefined;
  /** m/s: the highest `speed` so far. */
  topSpeed = 0;
  /** Metres: the standard deviation of the error in each observed position. */
  noise = 0;
  /** Whether its velocity and heading are given, and free of noise. */
  isExact = false;
  /** Whether it is one of too many for each to be studied. */
  isInCrowd = false;

  /**
   * A `grounded` target's height follows from the terrain, so it is neither learned nor scored. `scale` is how many of the
   * game's units count as a metre in every tolerance, for a game in pixels.
   */
  constructor(
    public shape: Shape,
    readonly grounded: boolean,
    readonly scale = 1,
  ) {}

  clone(): Track {
    const twin = new Track(this.shape, this.grounded);
    return Object.assign(twin, this, { position: clone(this.position), velocity: clone(this.velocity) });
  }
}
