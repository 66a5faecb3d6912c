import { cos, sin } from "../math/elementary.ts";
import { wrapAngle } from "../math/scalar.ts";
import { addScaled, copy, lerp, set, type Vec3, vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import type { Sighting } from "./predictors/predictor.ts";
import { Trend } from "./trend.ts";

/** One look at a tank, noise and all. */
export type Reading = { tick: number; position: Vec3; velocity: Vec3; heading: number };

/** Radians of heading noise for each m/s of noise: the sideways error of a tank at 10 m/s. */
export const HEADING_NOISE = 0.1;
/** How sharply tanks are taken to change their acceleration (m/s³) and their turn rate (rad/s²). */
const SPEED_AGILITY = 12;
const TURN_AGILITY = 1;
/** The share of a noisy position that is believed over dead reckoning. */
const POSITION_GAIN = 0.04;

/** The best estimate of one tank's motion, filtered from its readings. */
export class Track implements Sighting {
  tick = -1;
  readonly position: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  heading = 0;
  turnRate = 0;
  speed = 0;
  acceleration = 0;
  topSpeed = 0;
  private readings = 0;
  private readonly speedTrend: Trend;
  private readonly headingTrend: Trend;

  constructor(private readonly noise: number) {
    this.speedTrend = new Trend(noise, SPEED_AGILITY);
    this.headingTrend = new Trend(noise * HEADING_NOISE, TURN_AGILITY);
  }

  update({ tick, position, velocity, heading }: Reading): void {
    const { speedTrend, headingTrend } = this;
    this.tick = tick;
    headingTrend.update(this.heading + wrapAngle(heading - this.heading));
    this.heading = headingTrend.value;
    this.turnRate = headingTrend.rate;
    const forwardX = sin(this.heading);
    const forwardZ = cos(this.heading);
    speedTrend.update(velocity.x * forwardX + velocity.z * forwardZ);
    this.speed = speedTrend.value;
    this.acceleration = speedTrend.rate;
    this.topSpeed = Math.max(this.topSpeed, Math.abs(this.speed));

    if (this.noise === 0) {
      copy(this.position, position);
      copy(this.velocity, velocity);
      return;
    }
    set(this.velocity, forwardX * this.speed, 0, forwardZ * this.speed);
    addScaled(this.position, this.position, this.velocity, TICK);
    lerp(this.position, this.position, position, Math.max(POSITION_GAIN, 1 / ++this.readings));
  }
}
