import { clamp } from "../math/scalar.ts";
import type { StampedCommand } from "../protocol/command.ts";
import { type Clock, SYSTEM_CLOCK } from "./clock.ts";
import { TICK_MS, TURN_MS, TURN_TICKS } from "./timing.ts";

/** The latest turns, 3 s of them, whose arrivals size the buffer. */
const WINDOW = 3000 / TURN_MS;
/** The fraction of turns that should come before they are due. */
const IN_TIME = 0.95;
/** Milliseconds. A turn that is later than this was held by a stall, which is not worth buffering against. */
const MOST_JITTER = 250;
/** Milliseconds of buffer on the best of connections, for the sim's own work. */
const MARGIN = TICK_MS;

/** Speed gained for each second behind, and as much again for each second beyond `FAR_BEHIND`. */
const GAIN = 2.5;
const FAR_BEHIND = 0.1;
const [SLOWEST, FASTEST] = [0.75, 10];

/** A match's commands as they come from the relay, and the jitter buffer that says how fast to play them. */
export class TurnQueue {
  /** The sim may run up to this tick. */
  latestTick = 0;
  /** Milliseconds that the wait for a turn and the buffer add to the ping, between a key and its effect. */
  delay = 0;
  private readonly commands: StampedCommand[] = [];
  /** For each recent turn, when tick 0 would have come if it had taken as long. */
  private readonly offsets: number[] = [];
  /** When tick 0 is due on the screen, by the present estimate. */
  private origin = 0;
  private lastArrival = -Infinity;
  private burstEnds = -Infinity;
  private pacedAt: number | undefined;

  constructor(private readonly clock: Clock = SYSTEM_CLOCK) {}

  /** Takes the commands that follow `latestTick`, up to `tick`. */
  add(tick: number, commands: StampedCommand[], now = this.clock.now()): void {
    for (const command of commands) this.commands.push(command);
    this.latestTick = tick;
    this.measure(now - (tick - TURN_TICKS) * TICK_MS, now);
  }

  /** In order of tick, and then of seat. `afterTick` is left out, and `untilTick` is in. */
  between(afterTick: number, untilTick: number): StampedCommand[] {
    return this.commands.slice(this.countUpTo(afterTick), this.countUpTo(untilTick));
  }

  /**
   * The speed, about 1, at which to play the time since the last call. Call it once a frame. `shownTick` is what the last
   * frame showed: it may have a fraction, and must stop at `latestTick`.
   */
  pace(shownTick: number, now = this.clock.now()): number {
    const shownAt = this.pacedAt ?? now;
    this.pacedAt = now;
    const due = Math.min((shownAt - this.origin) / TICK_MS, this.latestTick);
    const behind = ((due - shownTick) * TICK_MS) / 1000;
    return clamp(1 + GAIN * (behind + Math.max(0, behind - FAR_BEHIND)), SLOWEST, FASTEST);
  }

  private measure(offset: number, now: number): void {
    const { offsets } = this;
    // What a stall held back comes in one burst, whose last turns would pass for jitter.
    if (offsets.length > 0 && now - this.lastArrival > MOST_JITTER + TURN_MS) this.burstEnds = now + TURN_MS;
    this.lastArrival = now;
    if (now < this.burstEnds && offset > this.origin) return;
    if (offsets.push(offset) > WINDOW) offsets.shift();
    const earliest = Math.min(...offsets);
    const usual = offsets.filter((each) => each <= earliest + MOST_JITTER).sort((a, b) => a - b);
    this.origin = usual[Math.floor(usual.length * IN_TIME)] + MARGIN;
    this.delay = TURN_MS / 2 + this.origin - usual[usual.length >> 1];
  }

  private countUpTo(tick: number): number {
    let [low, high] = [0, this.commands.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.commands[middle].tick <= tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
