import type { Battlefield } from "../gunner/battlefield.ts";
import { cos, sin } from "../math/elementary.ts";
import { headingOf, quat } from "../math/quat.ts";
import { wrapAngle } from "../math/scalar.ts";
import { addScaled, copy, lerp, set, type Vec3, vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import { createRandom, type Random } from "../sim/random.ts";
import { AlphaBetaFilter } from "./alpha-beta-filter.ts";
import type { Track } from "./track.ts";

/** One look at a tank, noise and all. */
type Reading = { tick: number; position: Vec3; velocity: Vec3; heading: number };

/** Radians of heading noise for each m/s of noise: the sideways error of a tank at 10 m/s. */
const HEADING_NOISE = 0.1;
/** How sharply tanks are taken to change their acceleration (m/s³) and their turn rate (rad/s²). */
const SPEED_AGILITY = 12;
const TURN_AGILITY = 1;
/** The fraction of a noisy position that is believed over dead reckoning. */
const POSITION_GAIN = 0.04;

const rotation = quat();

/** Heights are left alone: tanks are on the ground. */
function blur(vector: Vec3, noise: number, random: Random): void {
  vector.x += random.normal() * noise;
  vector.z += random.normal() * noise;
}

/** An imperfect sensor's readings of one tank: it blurs them, holds them back, and filters them into a track. */
export class Feed {
  /** Readings on their way, by tick. */
  private readonly inTransit: Reading[];
  private readonly random: Random | undefined;
  private readonly speedTrend: AlphaBetaFilter;
  private readonly headingTrend: AlphaBetaFilter;
  private readings = 0;

  constructor(
    private readonly noise: number,
    delayTicks: number,
    seed: number,
    tank: number,
  ) {
    this.inTransit = Array.from({ length: delayTicks + 1 }, () => ({
      tick: -1,
      position: vec3(),
      velocity: vec3(),
      heading: 0,
    }));
    this.random = noise > 0 ? createRandom(seed, "sensor", tank) : undefined;
    this.speedTrend = new AlphaBetaFilter(noise, SPEED_AGILITY);
    this.headingTrend = new AlphaBetaFilter(noise * HEADING_NOISE, TURN_AGILITY);
  }

  /** Takes this tick's reading, and gives the track the one that now arrives. */
  read({ tick, tanks }: Battlefield, tank: number, track: Track): void {
    const { inTransit, random } = this;
    const reading = inTransit[tick % inTransit.length];
    reading.tick = tick;
    tanks.position(tank, reading.position);
    tanks.velocity(tank, reading.velocity);
    reading.heading = headingOf(tanks.rotation(tank, rotation));
    if (random) {
      blur(reading.position, this.noise, random);
      blur(reading.velocity, this.noise, random);
      reading.heading += random.normal() * this.noise * HEADING_NOISE;
    }
    const arrived = inTransit[(tick + 1) % inTransit.length];
    if (arrived.tick >= 0) this.filter(arrived, track);
  }

  private filter({ tick, position, velocity, heading }: Reading, track: Track): void {
    const { speedTrend, headingTrend } = this;
    track.tick = tick;
    headingTrend.update(track.heading + wrapAngle(heading - track.heading));
    track.heading = headingTrend.value;
    track.turnRate = headingTrend.rate;
    const forwardX = sin(track.heading);
    const forwardZ = cos(track.heading);
    speedTrend.update(velocity.x * forwardX + velocity.z * forwardZ);
    track.speed = speedTrend.value;
    track.acceleration = speedTrend.rate;
    track.topSpeed = Math.max(track.topSpeed, Math.abs(track.speed));

    if (this.noise === 0) {
      copy(track.position, position);
      copy(track.velocity, velocity);
      return;
    }
    set(track.velocity, forwardX * track.speed, 0, forwardZ * track.speed);
    addScaled(track.position, track.position, track.velocity, TICK);
    lerp(track.position, track.position, position, Math.max(POSITION_GAIN, 1 / ++this.readings));
  }
}
