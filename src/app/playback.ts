import type { Frame } from "../protocol/frame.ts";
import { Moment } from "../protocol/moment.ts";
import { Reel } from "../protocol/reel.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";

/** Seconds of one picture, at most. After a longer stall the run carries on from where it was. */
const LONGEST_PICTURE = 0.3;

/** Plays one run: it moves a clock through the frames, and asks the worker for more just ahead of it. */
export class Playback {
  readonly reel: Reel;
  /** In ticks. */
  time = 0;
  speed = 1;
  paused = false;
  private waiting = false;

  constructor(
    readonly scene: Scene,
    first: Frame,
    private readonly fetchFrames: (ticks: number) => Promise<Frame[]>,
  ) {
    this.reel = new Reel(first);
  }

  get moment(): Moment {
    return new Moment(this.reel, this.time);
  }

  /** `seconds` have passed on the wall's clock. */
  advance(seconds: number): void {
    const ticks = this.paused ? 0 : Math.min(seconds, LONGEST_PICTURE) * this.speed * TICKS_PER_SECOND;
    this.moveTo(this.time + ticks);
    // Enough for the next two pictures, and one tick more to blend towards.
    const wanted = Math.ceil(this.time + 2 * ticks + 1) - this.reel.latest.tick;
    if (this.waiting || wanted <= 0 || this.reel.latest.hash !== null) return;
    this.waiting = true;
    this.fetchFrames(wanted + (this.paused ? 2 : 0)).then((frames) => {
      this.reel.add(frames, this.time);
      this.waiting = false;
    });
  }

  step(): void {
    this.paused = true;
    this.moveTo(Math.floor(this.time) + 1);
  }

  /** Past the last frame of a finished run the clock goes on, so that the smoke clears. */
  private moveTo(time: number): void {
    const { tick, hash } = this.reel.latest;
    this.time = hash === null ? Math.min(time, tick) : time;
  }
}
