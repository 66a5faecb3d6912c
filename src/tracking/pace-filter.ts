import { addScaled, copy, distance, length, scale, subtract, vec3 } from "../math/vec3.ts";
import type { Observation } from "./sensor.ts";

/** Seconds of travel that the speed is averaged over at the most, and for which a lurch is remembered. */
const MEMORY = 2.5;
/** Two steps are a lurch if the speed changes by this fraction and back, and this many times as much as the way swerves. */
const UNEVEN = { fraction: 0.02, againstSwerve: 8 };
/** The speed is too rough to aim by while it may be out by more than this fraction, for no more than these seconds. */
const ROUGH = { fraction: 0.015, seconds: 0.8 };

/** Seconds. Engines cut a longer frame short, so the one lurch that it makes says nothing of the frames after it. */
const HITCH = 0.09;

const way = /* @__PURE__ */ vec3();
const turn = /* @__PURE__ */ vec3();

/**
 * When a game's ticks are out of step with its frames, each position is true but its time is not, so a steady target
 * seems to lurch along its path. This finds its real speed, by least squares on the distance travelled.
 */
export class PaceFilter {
  isRough = false;
  private readonly last = vec3();
  /** The latest step's unit direction, and how that had changed. */
  private readonly way = vec3();
  private readonly turn = vec3();
  /** Seconds. */
  private time = Number.NaN;
  private startedAt = 0;
  private meanStep = 0;
  /** Seconds by which a sample's time may be out, from the earliest to the latest. */
  private jitter = 0;
  private lurchedAt = -Infinity;
  /** The latest step's change of speed, in m/s, and how far it swerved from a steady turn. */
  private change = 0;
  private swerve = 0;
  /** m/s. */
  private stepSpeed = 0;
  private speed = 0;
  /** Metres by which the fit is ahead of the latest sample. */
  private lead = 0;
  private samples = 1;

  /** If times prove uneven, it puts the sample where the target really was, and gives it a velocity. */
  update(sample: Observation, frame: number, wasHeld: boolean): void {
    const { time, position } = sample;
    const dt = time - this.time;
    const step = length(subtract(way, position, this.last));
    this.time = time;
    copy(this.last, position);
    if (!(dt > 0)) {
      this.startedAt = time;
      return;
    }
    subtract(turn, scale(way, way, 1 / step), this.way);
    if (this.stepSpeed === 0) scale(turn, turn, 0);
    const change = this.stepSpeed > 0 ? step / dt - this.stepSpeed : 0;
    const swerve = distance(turn, this.turn);
    const least = Math.max(UNEVEN.fraction, UNEVEN.againstSwerve * Math.max(swerve, this.swerve)) * this.stepSpeed;
    if (frame <= HITCH && change * this.change < 0 && Math.min(Math.abs(change), Math.abs(this.change)) > least)
      this.lurchedAt = time;
    this.change = frame > HITCH ? 0 : change;
    this.swerve = swerve;
    this.stepSpeed = step / dt;
    copy(this.way, way);
    copy(this.turn, turn);
    this.jitter = Math.max(
      0.99 * this.jitter,
      frame,
      wasHeld && this.meanStep ? Math.min(2 * Math.abs(dt - this.meanStep), dt / 2) : 0,
    );
    this.fit(step, dt);

    const isUneven = time - this.lurchedAt < MEMORY;
    // The standard error of a least-squares slope, as a fraction of it.
    const error = this.jitter / (this.meanStep * this.samples * Math.sqrt(this.samples));
    this.isRough = (isUneven || wasHeld) && error > ROUGH.fraction && time - this.startedAt < ROUGH.seconds;
    if (!isUneven) return;
    // A chord points the way that the target went at its middle. A sharp corner is not carried on.
    if (length(turn) < 0.3) addScaled(way, way, turn, 0.5);
    sample.velocity = scale(way, way, this.speed / length(way));
    sample.velocityNoise = error * this.speed;
    addScaled(position, position, this.way, this.lead);
  }

  /** An alpha-beta filter whose gains are those of least squares over `samples`. A real change of speed halves their number. */
  private fit(step: number, dt: number): void {
    const residual = step - this.lead - this.speed * dt;
    const isSurprised = this.samples > 2 && Math.abs(residual) > this.speed * this.jitter;
    const samples = isSurprised
      ? Math.max(3, this.samples / 2)
      : Math.min(this.samples + 1, Math.max(3, MEMORY / (this.meanStep || dt)));
    this.meanStep += (dt - this.meanStep) / (this.meanStep ? samples - 1 : 1);
    this.samples = samples;
    this.speed += (6 * residual) / (samples * (samples + 1) * this.meanStep);
    this.lead = residual * ((2 * (2 * samples - 1)) / (samples * (samples + 1)) - 1);
  }
}
