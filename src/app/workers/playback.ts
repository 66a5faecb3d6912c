import { clamp } from "../../math/scalar.ts";
import type { Frame } from "../../protocol/frame.ts";
import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { MOST_RECORDS, type ShotRecord } from "../../protocol/shot-record.ts";
import { observe } from "../observe.ts";

/** Seconds of one frame, at most. After a longer stall the run carries on from where it was. */
const LONGEST_FRAME = 0.3;

/** Plays one run: it moves a clock through the frames, and asks the worker for more just ahead of it. */
export class Playback {
  readonly frameHistory: FrameHistory;
  /** The history's latest frame, which components can observe here. */
  latest: Frame;
  /** In ticks. */
  time = 0;
  speed = 1;
  paused = false;
  /** Why the run cannot go on, if it cannot. The frames so far can still be played. */
  fault: Error | undefined;
  /** The latest shots, for a run that is inspected. They outlast their frames. */
  records: ShotRecord[] = [];
  /** The latest time that has been shown. The history runs a little ahead of it. */
  seenUntil = 0;
  /** Frames up to this tick are fetched at once, however far behind the clock is. */
  fetchUntil = 0;
  /** Called with each batch of frames that comes. */
  onFrames: ((frames: Frame[]) => void) | undefined;
  private waiting = false;
  /** A tick still to be simulated that the clock is hurrying to. */
  private goal: number | undefined;

  constructor(
    readonly scene: Scene,
    first: Frame,
    private readonly fetchFrames: (ticks: number) => Promise<Frame[]>,
    mostFrames?: number,
  ) {
    this.frameHistory = new FrameHistory(first, mostFrames);
    this.time = first.tick;
    this.latest = first;
    this.keepRecords([first]);
    observe(this, "time", "seenUntil", "latest", "records");
  }

  get snapshot(): InterpolatedFrame {
    return new InterpolatedFrame(this.frameHistory, this.time);
  }

  /** `seconds` have passed on the wall's clock. */
  advance(seconds: number): void {
    const ticks = this.paused ? 0 : Math.min(seconds, LONGEST_FRAME) * this.speed * TICKS_PER_SECOND;
    if (this.goal === undefined) this.moveTo(this.time + ticks);
    else this.seek(this.goal);
    this.seenUntil = Math.max(this.seenUntil, this.time);
    // Enough for the next two frames, and one tick more to blend towards.
    const until = Math.max(Math.ceil((this.goal ?? this.time) + 2 * ticks + 1), this.fetchUntil);
    const wanted = until - this.frameHistory.latest.tick;
    if (wanted > 0) this.fetch(wanted + (this.paused ? 2 : 0));
  }

  /** Goes to a kept frame at once, and to a later one as fast as the sim can. */
  seek(tick: number): void {
    const { earliest, latest } = this.frameHistory;
    this.time = clamp(tick, earliest.tick, latest.tick);
    this.goal = tick > latest.tick && latest.hash === null && !this.fault ? tick : undefined;
  }

  /** As `seek`, for a run that is not yet being shown. */
  async reach(tick: number): Promise<void> {
    for (this.seek(tick); this.goal !== undefined; this.seek(tick)) {
      if ((await this.fetch(tick - this.frameHistory.latest.tick)) === 0) return;
    }
  }

  step(ticks = 1): void {
    this.paused = true;
    this.seek((this.goal ?? Math.floor(this.time)) + ticks);
  }

  /** Gives the number of frames that came. */
  private async fetch(ticks: number): Promise<number> {
    if (this.waiting || this.fault || this.frameHistory.latest.hash !== null) return 0;
    this.waiting = true;
    const frames = await this.fetchFrames(ticks).catch((error: Error) => {
      this.fault = error;
      return [];
    });
    this.frameHistory.add(frames, this.time);
    this.latest = this.frameHistory.latest;
    this.keepRecords(frames);
    this.waiting = false;
    if (frames.length > 0) this.onFrames?.(frames);
    return frames.length;
  }

  private keepRecords(frames: Frame[]): void {
    const records = frames.flatMap(({ events }) => events.filter((event) => event.kind === "record"));
    if (records.length > 0) this.records = [...this.records, ...records].slice(-MOST_RECORDS);
  }

  /** Past the last frame of a finished run the clock goes on, so that the smoke clears. */
  private moveTo(time: number): void {
    const { tick, hash } = this.frameHistory.latest;
    this.time = hash === null ? Math.min(time, tick) : time;
  }
}
