import { addScaled, copy, distance, distanceSquared, length, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { leastJump } from "./jolt-filter.ts";
import { PaceFilter } from "./pace-filter.ts";
import type { Observation } from "./sensor.ts";
import { SAME_TIME, type Track } from "./track.ts";

/** Seconds. Readings further apart than this are a recording's samples, and not a game's frames. */
const LONGEST_FRAME = 0.09;
/** Seconds for which a position may be held: before any tick has been timed, which allows for 5 a second, and at the most. */
const LONGEST_HOLD = { first: 0.21, ever: 0.6 };
/** In ticks: a held position is in doubt after the first, and means a stop after the second, which allows for a lost packet. */
const OVERDUE = { doubt: 1.1, stop: 2.2 };
/** The fraction of the longest tick that is kept at each new one. */
const TICK_KEPT = 0.99;
/** m/s²: no target strays from its course faster than this. */
const WILDEST = 30;

const expected = /* @__PURE__ */ vec3();

/** Whether a target that is `off` metres from where its course led in `seconds` has been moved there, and has not travelled. */
export function isJump(off: number, speed: number, seconds: number, radius: number, scale: number): boolean {
  return off > 4 * radius + 2 * speed * seconds + (scale * WILDEST * seconds * seconds) / 2;
}

/**
 * Turns what a game gives in each frame into what is new of a target's motion. A position that is only being held until
 * the next tick or packet is passed over, and a jump is told from a move.
 */
export class Sampler {
  /** What the latest reading means for all that came before: nothing, that the velocity is not known, or a new start. */
  news: "none" | "restart" | "jump" = "none";
  /** Whether it is too soon to tell how the target is moving, or whether it has stopped. */
  isInDoubt = false;
  /** Seconds: the latest reading, held or not. */
  seenAt = -Infinity;
  private state: "still" | "started" | "moving" = "still";
  private readonly last = vec3();
  private changedAt = -Infinity;
  /** Seconds: the usual frame, and about the longest of the recent ticks. */
  private frame = 0;
  private tick = 0;
  private pace: PaceFilter | undefined;
  private readonly sample: Observation = { time: 0.5, position: vec3(), velocity: undefined, velocityNoise: 0.5 };

  /** Forgets the readings so far, after some were left out. */
  resume(): void {
    this.seenAt = this.changedAt = -Infinity;
    this.state = "moving";
    this.tick = 0;
    this.pace = undefined;
  }

  /** The observation to filter, if any. It is good until the next call. `track` is as earlier ones have left it. */
  take(reading: Observation, track: Track, hasVelocity: boolean): Observation | undefined {
    const { time, position, velocity } = reading;
    const frame = time - this.seenAt;
    this.news = "none";
    if (!(frame > SAME_TIME)) return undefined;
    this.seenAt = time;
    if (frame < Infinity) this.frame += (Math.min(frame, 2 * LONGEST_FRAME) - this.frame) * (this.frame ? 0.2 : 1);
    const isFramed = this.frame <= LONGEST_FRAME && frame <= LONGEST_HOLD.ever;
    const elapsed = time - this.changedAt;
    if (frame < Infinity && distanceSquared(position, this.last) === 0)
      return isFramed && this.isHeld(elapsed, frame, velocity) ? undefined : this.stop(reading);

    const wasHeld = elapsed > frame + SAME_TIME && this.state !== "still";
    const step = distance(position, this.last);
    const seconds = this.state === "still" ? frame : elapsed;
    const off = distance(position, addScaled(expected, this.last, track.velocity, seconds)) - 10 * track.noise;
    if (
      frame < Infinity &&
      hasVelocity &&
      isJump(off, length(track.velocity), seconds, track.shape.radius, track.scale)
    )
      this.news = "jump";
    else if (isFramed && this.state === "still" && !velocity && step > 2 * track.scale * leastJump(frame) * frame)
      this.news = "restart";

    const starts = this.news !== "none" || (this.state === "still" && isFramed);
    if (elapsed <= LONGEST_HOLD.ever && (!starts || this.tick > 0))
      this.tick = Math.max(elapsed, TICK_KEPT * this.tick);
    if (starts || velocity || !isFramed) this.pace = undefined;
    if (frame < Infinity) this.state = starts ? "started" : "moving";
    if (frame < Infinity || this.state === "moving" || velocity) this.changedAt = time;
    copy(this.last, position);

    const { sample } = this;
    // The tick came at some time in this frame, most likely halfway.
    sample.time = wasHeld ? time - frame / 2 : time;
    sample.velocity = velocity;
    sample.velocityNoise = 0;
    copy(sample.position, position);
    if (isFramed && !velocity) {
      this.pace ??= new PaceFilter();
      this.pace.update(sample, frame, wasHeld);
    }
    this.isInDoubt = this.pace?.isRough ?? false;
    return sample;
  }

  private isHeld(elapsed: number, frame: number, velocity: Vec3 | undefined): boolean {
    if (velocity ? distanceSquared(velocity, ZERO) === 0 : this.state === "still") return false;
    const isTimed = this.state === "moving" && this.tick > 0;
    const longest = isTimed ? Math.min(OVERDUE.stop * this.tick, LONGEST_HOLD.ever) : LONGEST_HOLD.first;
    this.isInDoubt ||= !isTimed || elapsed > OVERDUE.doubt * this.tick;
    return elapsed <= longest + frame;
  }

  private stop(reading: Observation): Observation {
    this.state = "still";
    this.isInDoubt = false;
    this.pace = undefined;
    return reading;
  }
}
