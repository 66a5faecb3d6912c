import { clamp } from "../../../math/scalar.ts";
import type { Frame } from "../../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { ReplayFrames } from "../../../replay/replay-frames.ts";
import { framesOf, openingFrame } from "../../../replay/to-frames.ts";
import { Playback } from "../../workers/playback.ts";

/** Ticks of frames made before a moment that is jumped to, for smoke and trails, and the least made at a time. */
const LEAD_IN = 8 * TICKS_PER_SECOND;
const BATCH = TICKS_PER_SECOND;

/** Moves through a replay. Frames are made only round the moment on show, so a jump costs the same at any length. */
export class ReplayClock {
  playback: Playback;

  constructor(private readonly frames: ReplayFrames) {
    this.playback = this.playbackAt(0);
  }

  get isAtEnd(): boolean {
    return this.playback.time >= this.frames.ticks;
  }

  /** `seconds` have passed on the wall's clock. It pauses at the end. */
  advance(seconds: number): void {
    this.playback.advance(seconds);
    if (!this.isAtEnd) return;
    this.playback.time = this.frames.ticks;
    this.playback.paused = true;
  }

  seek(wanted: number): void {
    const tick = clamp(wanted, 0, this.frames.ticks);
    const { frameHistory, speed, paused } = this.playback;
    const { earliest, latest } = frameHistory;
    const isKept = tick <= latest.tick && (earliest.tick === 0 || tick >= earliest.tick + LEAD_IN / 2);
    if (isKept) this.playback.seek(tick);
    else this.playback = Object.assign(this.playbackAt(tick), { speed, paused });
  }

  private playbackAt(time: number): Playback {
    const { frames } = this;
    const next = (ticks: number): Frame[] => {
      const { tick } = playback.frameHistory.latest;
      return framesOf(frames, tick + 1, Math.min(tick + Math.max(ticks, BATCH), frames.ticks));
    };
    const first = openingFrame(frames, Math.max(0, Math.floor(time) - LEAD_IN));
    const playback = new Playback(frames.scene, first, async (ticks) => next(ticks));
    playback.frameHistory.add(next(Math.ceil(time) - first.tick + BATCH), first.tick);
    playback.time = time;
    return playback;
  }
}
