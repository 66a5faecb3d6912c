import { clamp } from "../math/scalar.ts";
import type { Crater } from "../terrain/craters.ts";
import type { SimEvent } from "./events.ts";
import type { Frame } from "./frame.ts";
import { TICK } from "./rules.ts";

/** Twenty seconds: all that smoke and trails need. */
const USUAL_FRAMES = 1200;
const MOST_BYTES = 96e6;

/** Roughly. A plan is some thirty vectors and what its predictor drew, at about 80 bytes each. */
function bytesOf({ tanks, shells, plans }: Frame): number {
  const vectors = plans.reduce((sum, { marks, lines }) => sum + 35 + 2 * marks.length + lines.flat().length, 10);
  return tanks.byteLength + shells.byteLength + 80 * vectors;
}

/** The latest frames of a run. All that is drawn follows from these and a time, trails and smoke included. */
export class FrameHistory {
  private readonly frames: Frame[] = [];
  /** Every crater of the run so far, oldest first, and the tick of each. They outlast their frames. */
  private readonly allCraters: Crater[] = [];
  private readonly craterTicks: number[] = [];
  private bytes = 0;

  constructor(
    first: Frame,
    private readonly mostFrames: number = USUAL_FRAMES,
  ) {
    this.add([first], first.tick);
  }

  /** About how many frames it will hold when full. */
  get capacity(): number {
    return Math.floor(Math.min(this.mostFrames, (MOST_BYTES * this.frames.length) / this.bytes));
  }

  get earliest(): Frame {
    return this.frames[0];
  }

  get latest(): Frame {
    return this.frames[this.frames.length - 1];
  }

  /** One list for the whole run, which only grows. `craterCount` says how much of it a moment has. */
  get craters(): readonly Crater[] {
    return this.allCraters;
  }

  /** Frames come in order, with none missing. Those from `keepFrom` on are never dropped. */
  add(frames: Frame[], keepFrom: number): void {
    for (const frame of frames) {
      this.frames.push(frame);
      this.bytes += bytesOf(frame);
      for (const event of frame.events) {
        if (event.kind !== "crater") continue;
        this.allCraters.push(event);
        this.craterTicks.push(frame.tick);
      }
    }
    const spare = Math.floor(Math.min(this.frames.length - this.capacity, keepFrom - this.earliest.tick));
    for (const frame of this.frames.splice(0, Math.min(spare, this.frames.length - 1))) this.bytes -= bytesOf(frame);
  }

  /** The frame of a tick, or the nearest that is kept. */
  at(tick: number): Frame {
    return this.frames[clamp(Math.floor(tick) - this.earliest.tick, 0, this.frames.length - 1)];
  }

  /** How many craters the frame `at` a tick has, its own included. */
  craterCount(tick: number): number {
    const until = this.at(tick).tick;
    let low = 0;
    let high = this.craterTicks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.craterTicks[middle] <= until) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Visits what happened in the `seconds` up to `time` (in ticks), newest first, with each event's age in seconds. */
  recall(time: number, seconds: number, visit: (event: SimEvent, age: number, tick: number) => void): void {
    this.recallFrames(time, seconds, ({ events, tick }, age) => {
      for (let index = events.length - 1; index >= 0; index--) visit(events[index], age, tick);
    });
  }

  /** As `recall`, a frame at a time. */
  recallFrames(time: number, seconds: number, visit: (frame: Frame, age: number) => void): void {
    const { frames } = this;
    for (let index = Math.min(Math.floor(time) - frames[0].tick, frames.length - 1); index >= 0; index--) {
      const age = (time - frames[index].tick) * TICK;
      if (age >= seconds) return;
      visit(frames[index], age);
    }
  }
}
