import type { Random } from "../math/random.ts";
import { clone, type Vec3 } from "../math/vec3.ts";
import { SAME_TIME } from "./track.ts";

/** One look at a target. `heading` is where its hull faces, in radians. */
export type Observation = {
  time: number;
  position: Vec3;
  velocity?: Vec3;
  /** m/s: the standard deviation of a velocity that was itself estimated. */
  velocityNoise?: number;
  heading?: number;
};

/** Radians of heading noise for each m/s of noise: the sideways error of a target at 10 m/s. */
export const HEADING_NOISE = 0.1;

/** An imperfect sensor, for a gunner that should miss as a person does. It blurs observations and holds them back. */
export class Sensor {
  private readonly inTransit: Observation[] = [];

  /** `noise` is a standard deviation in metres and m/s, and `delay` is in seconds. */
  constructor(
    readonly noise: number,
    private readonly delay: number,
    private readonly random: Random,
  ) {}

  /** Drops the observations that are on their way. */
  clear(): void {
    this.inTransit.length = 0;
  }

  /** Takes an observation, and gives those that now arrive. A grounded target's height is left alone. */
  pass({ time, position, velocity, velocityNoise, heading }: Observation, grounded: boolean): Observation[] {
    const { inTransit, noise, random } = this;
    const blur = (exact: Vec3): Vec3 => {
      const blurred = clone(exact);
      if (noise === 0) return blurred;
      blurred.x += random.normal() * noise;
      blurred.z += random.normal() * noise;
      if (!grounded) blurred.y += random.normal() * noise;
      return blurred;
    };
    inTransit.push({
      time,
      position: blur(position),
      velocity: velocity && blur(velocity),
      velocityNoise,
      heading: heading === undefined || noise === 0 ? heading : heading + random.normal() * noise * HEADING_NOISE,
    });
    const waiting = inTransit.findIndex((sent) => sent.time + this.delay > time + SAME_TIME);
    return inTransit.splice(0, waiting < 0 ? inTransit.length : waiting);
  }
}
