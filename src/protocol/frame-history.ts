import { clamp } from "../math/scalar.ts";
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
  private readonly log: { tick: number; event: SimEvent }[] = [];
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

  /** Frames come in order, with none missing. Those from `keepFrom` on are never dropped. */
  add(frames: Frame[], keepFrom: number): void {
    for (const frame of frames) {
      this.frames.push(frame);
      this.bytes += bytesOf(frame);
      for (const event of frame.events) this.log.push({ tick: frame.tick, event });
    }
    const spare = Math.floor(Math.min(this.frames.length - this.capacity, keepFrom - this.earliest.tick));
    for (const frame of this.frames.splice(0, Math.min(spare, this.frames.length - 1))) this.bytes -= bytesOf(frame);
    const firstKept = this.log.findIndex(({ tick }) => tick >= this.earliest.tick);
    this.log.splice(0, firstKept < 0 ? this.log.length : firstKept);
  }

  /** The frame of a tick, or the nearest that is kept. */
  at(tick: number): Frame {
    return this.frames[clamp(Math.floor(tick) - this.earliest.tick, 0, this.frames.length - 1)];
  }

  /** Visits what happened in the `seconds` up to `time` (in ticks), newest first, with each event's age in seconds. */
  recall(time: number, seconds: number, visit: (event: SimEvent, age: number, tick: number) => void): void {
    for (let index = this.log.length - 1; index >= 0; index--) {
      const { tick, event } = this.log[index];
      const age = (time - tick) * TICK;
      if (age >= seconds) return;
      if (age >= 0) visit(event, age, tick);
    }
  }
}
