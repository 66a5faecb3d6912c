import { atan2, cos, sin } from "../math/elementary.ts";
import { norm, wrapAngle } from "../math/scalar.ts";
import type { Shape } from "../math/shape.ts";
import { addScaled, clone, copy, lerp, set, type Vec3, vec3 } from "../math/vec3.ts";
import { AlphaBetaFilter } from "./alpha-beta-filter.ts";
import type { Experience } from "./experience.ts";
import { ModelRunner } from "./forecaster.ts";
import { JoltFilter } from "./jolt-filter.ts";
import { Ledger } from "./ledger.ts";
import type { ModelFactory } from "./predictors/model.ts";
import type { Sampler } from "./sampler.ts";
import { HEADING_NOISE, type Observation, type Sensor } from "./sensor.ts";
import { SAME_TIME, Track } from "./track.ts";
import { VelocityEstimator } from "./velocity-estimator.ts";

/** How sharply targets are taken to change their acceleration (m/s³) and their turn rate (rad/s²). */
const SPEED_AGILITY = 12;
const TURN_AGILITY = 1;
/** 1/s: how fast noisy positions pull the estimate away from dead reckoning. */
const POSITION_GAIN = 2.4;
/** m/s. Below this a velocity has no direction worth following. */
const LEAST_SPEED = 0.05;

/** Seconds. A shell that destroys its target does so a little before it would reach the centre. */
const LAST_MOMENT = 0.2;

/** A fall is steady while its acceleration stays within this fraction of itself, up and sideways. */
const STEADY_FALL = 0.03;

const level = /* @__PURE__ */ vec3();

/** Turns observations of one target, at any times, into a track, and runs the predictors that have been asked for. */
export class Tracker {
  readonly track: Track;
  readonly jolts: JoltFilter;
  /** Seconds: when the target last changed course at a stroke, which makes earlier forecasts worthless. */
  joltTime = -Infinity;
  private readonly speedFilter: AlphaBetaFilter;
  private readonly headingFilter = new AlphaBetaFilter(TURN_AGILITY);
  private readonly climbFilter: AlphaBetaFilter | undefined;
  private estimator: VelocityEstimator | undefined;
  private forecasters: ModelRunner[] = [];
  private ledger = new Ledger();
  private fall: { acceleration: number; since: number } | undefined;
  private velocities = 0;
  private isResuming = false;

  /** A `sampler` is for readings from somebody's game or recording, which may be held or may jump. */
  constructor(
    shape: Shape,
    grounded: boolean,
    private readonly sensor?: Sensor,
    private readonly experience?: Experience,
    readonly sampler?: Sampler,
    scale = 1,
  ) {
    this.track = new Track(shape, grounded, scale);
    this.jolts = new JoltFilter(scale);
    this.track.slide = this.jolts.slide;
    this.speedFilter = new AlphaBetaFilter(SPEED_AGILITY * scale);
    this.climbFilter = grounded ? undefined : new AlphaBetaFilter(SPEED_AGILITY);
  }

  /** Whether the target's velocity is known yet. */
  get hasVelocity(): boolean {
    return this.velocities > 0;
  }

  /** Whether the next reading may show that the target is not moving as it seems to. */
  get isInDoubt(): boolean {
    return this.sampler?.isInDoubt ?? false;
  }

  /** Whether the target holds a straight course at a steady speed. */
  get isSteady(): boolean {
    const { acceleration, turnRate, climbAcceleration } = this.track;
    return acceleration === 0 && turnRate === 0 && climbAcceleration === 0 && !this.jolts.isJolted;
  }

  /** Seconds: when it next needs an observation, if the target is not jolted meanwhile and nobody asks about it. */
  get nextDue(): number {
    if (this.jolts.isJolted || !this.hasVelocity || this.isInDoubt) return -Infinity;
    let due = this.ledger.nextDue;
    for (const forecaster of this.forecasters) due = Math.min(due, forecaster.nextDue);
    return due;
  }

  /** Whether it also needs one as soon as the target leaves its course. */
  get isCoasting(): boolean {
    return this.forecasters.some(({ isCoasting }) => isCoasting);
  }

  /** Whether a shot at it has yet to be judged. */
  get isAwaited(): boolean {
    return this.ledger.nextDue < Infinity;
  }

  /** One predictor's view of this target, which all who ask for it share. It learns from the first time that one does. */
  forecaster(createModel: ModelFactory): ModelRunner {
    const known = this.existing(createModel);
    if (known) return known;
    const forecaster = new ModelRunner(this.track, createModel, this.ledger, this.experience);
    this.forecasters.push(forecaster);
    if (this.hasVelocity) forecaster.observe();
    return forecaster;
  }

  existing(createModel: ModelFactory): ModelRunner | undefined {
    for (const forecaster of this.forecasters) if (forecaster.createModel === createModel) return forecaster;
    return undefined;
  }

  /** The target has gone. Shots that were about to land are judged now, or only misses would ever be. */
  close(): void {
    this.ledger.settle(this.track.time + LAST_MOMENT);
  }

  /** Says that observations were left out, so that rates are measured afresh and not averaged over the gap. */
  resume(): void {
    this.isResuming = true;
    this.estimator = undefined;
    this.sampler?.resume();
  }

  /** The target is somewhere else, and did not travel there. Its past, and the shots at it, say nothing of it now. */
  jump(): void {
    const { track } = this;
    this.restart();
    this.sensor?.clear();
    this.ledger = new Ledger();
    this.forecasters = this.forecasters.map(
      ({ createModel }) => new ModelRunner(track, createModel, this.ledger, this.experience),
    );
  }

  private restart(): void {
    this.estimator = undefined;
    this.velocities = 0;
    this.joltTime = this.track.time + SAME_TIME;
  }

  /** Starts again, for another target. */
  forget(shape: Shape): void {
    this.track.shape = shape;
    this.resume();
    this.track.time = -Infinity;
    this.track.heading = this.track.topSpeed = 0;
  }

  /** An observation that is no later than the last one is ignored. */
  observe(reading: Observation): void {
    const { sampler } = this;
    const observation = sampler ? sampler.take(reading, this.track, this.hasVelocity) : reading;
    if (!observation) return;
    if (sampler?.news === "jump") this.jump();
    else if (sampler?.news === "restart" && !this.sensor) this.restart();
    if (this.sensor) for (const arrived of this.sensor.pass(observation, this.track.grounded)) this.filter(arrived);
    else this.filter(observation);
  }

  private filter({ time, position, velocity, velocityNoise = 0, heading }: Observation): void {
    const { track } = this;
    if (!(time > track.time + SAME_TIME)) return;
    const dt = this.hasVelocity && !this.isResuming ? time - track.time : 0;
    track.time = time;
    track.isExact = velocity !== undefined && heading !== undefined && !this.sensor?.noise;
    if (velocity) {
      this.estimator = undefined;
      const noise = this.sensor?.noise ?? 0;
      track.noise = noise;
      if (noise === 0) copy(track.position, position);
      else {
        addScaled(track.position, track.position, track.velocity, dt);
        const gain = Math.min(1, Math.max(POSITION_GAIN * dt, 1 / (this.velocities + 1)));
        lerp(track.position, track.position, position, gain);
        if (track.grounded) track.position.y = position.y;
      }
      this.followCourse(velocity, heading, dt, noise, velocityNoise);
    } else {
      this.estimator ??= new VelocityEstimator(track.scale);
      const { estimator } = this;
      estimator.update(time, position);
      copy(track.position, estimator.position);
      track.noise = estimator.noise;
      if (!estimator.hasVelocity) {
        this.velocities = 0;
        return;
      }
      this.followCourse(estimator.velocity, heading, dt, estimator.velocityNoise);
    }
    this.velocities++;
    // Predictors wait for the next observation, which brings the rates.
    if (this.isResuming) this.isResuming = false;
    else {
      this.ledger.settle(time);
      for (const forecaster of this.forecasters) forecaster.observe();
    }
  }

  /** In m/s: `noise` is the velocity's, and `speedNoise` what more there is along it, which has been smoothed already. */
  private followCourse(velocity: Vec3, facing: number | undefined, dt: number, noise: number, speedNoise = 0): void {
    const { track, jolts, speedFilter, headingFilter, climbFilter } = this;
    jolts.update(track.grounded ? set(level, velocity.x, 0, velocity.z) : velocity, dt, noise + speedNoise);
    if (jolts.state !== "steady") this.joltTime = track.time;
    track.slidingAt = jolts.isJolted ? clone(track.position) : undefined;
    if (jolts.isJolted) {
      // It will take up its course again from where the slide ends.
      addScaled(track.position, track.position, jolts.slide, jolts.slideTime);
      return;
    }

    const levelSpeed = norm(velocity.x, velocity.z);
    const moves = levelSpeed > LEAST_SPEED + noise;
    const turned = wrapAngle((facing ?? (moves ? atan2(velocity.x, velocity.z) : track.heading)) - track.heading);
    // With no hull to face one way, a target that stops and goes back has a new heading at a stroke.
    const reverses = facing === undefined && (Math.abs(turned) > Math.PI / 2 || (moves && track.speed <= LEAST_SPEED));
    if (jolts.state !== "steady" || reverses || dt === 0) {
      const keepsRates = jolts.state === "recovered";
      speedFilter.restart(keepsRates);
      headingFilter.restart(keepsRates);
      climbFilter?.restart(keepsRates);
    }
    const headingNoise =
      facing === undefined ? noise / Math.max(levelSpeed, LEAST_SPEED) : (noise * HEADING_NOISE) / track.scale;
    headingFilter.update(track.heading + turned, dt, headingNoise);
    track.heading = headingFilter.value;
    track.turnRate = headingFilter.rate;
    const forwardX = sin(track.heading);
    const forwardZ = cos(track.heading);
    speedFilter.update(velocity.x * forwardX + velocity.z * forwardZ, dt, noise + 3 * speedNoise);
    track.speed = speedFilter.value;
    track.acceleration = speedFilter.rate;
    track.topSpeed = Math.max(track.topSpeed, Math.abs(track.speed));
    climbFilter?.update(velocity.y, dt, noise);
    track.climbAcceleration = climbFilter?.rate ?? 0;
    if (climbFilter && dt > 0) this.timeFall();
    if (noise === 0) copy(track.velocity, velocity);
    else set(track.velocity, forwardX * track.speed, climbFilter?.value ?? 0, forwardZ * track.speed);
  }

  private timeFall(): void {
    const { track, fall } = this;
    const { time, climbAcceleration, acceleration, turnRate, speed } = track;
    const allowed = -STEADY_FALL * climbAcceleration;
    if (!(norm(acceleration, turnRate * speed) < allowed)) this.fall = undefined;
    else if (!(fall && Math.abs(climbAcceleration - fall.acceleration) < allowed))
      this.fall = { acceleration: climbAcceleration, since: time };
    track.fallingFor = time - (this.fall?.since ?? time);
  }
}
