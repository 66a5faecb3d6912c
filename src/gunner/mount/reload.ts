import { clamp } from "../../math/scalar.ts";
import { SAME_TIME } from "../../tracking/track.ts";
import type { Tactics } from "../config.ts";

/** Seconds: the longest that a shell may be overdue, and still be made up for. */
const LONGEST_ARREARS = 0.1;

/** Counts a weapon's reloading, bursts and ammunition. Times are in seconds. */
export class ReloadState {
  /** Shells fired since it was last stocked. */
  fired = 0;
  private firedInBurst = 0;
  private lastShotAt = -Infinity;

  /** `loadedAt` is when it can next fire. */
  constructor(
    private readonly weapon: Pick<Tactics, "reload" | "burst" | "burstInterval" | "ammo">,
    public loadedAt: number,
  ) {}

  get ammoLeft(): number {
    return (this.weapon.ammo ?? Infinity) - this.fired;
  }

  get isEmpty(): boolean {
    return this.ammoLeft <= 0;
  }

  /** A burst that has been held up for as long as a reload is over. */
  isInBurst(time: number): boolean {
    return this.firedInBurst > 0 && time < this.loadedAt + this.weapon.reload + SAME_TIME;
  }

  secondsLeft(time: number): number {
    return this.loadedAt - time > SAME_TIME ? this.loadedAt - time : 0;
  }

  /** 0 just after a burst, and 1 when loaded. */
  fractionLoaded(time: number): number {
    if (this.isEmpty) return 0;
    const left = this.isInBurst(time) ? 0 : this.secondsLeft(time);
    return left === 0 ? 1 : Math.max(0, 1 - left / this.weapon.reload);
  }

  /** Seconds ago that the shell which is now loaded should have left, if it fires more than once in a frame of `dt`. */
  arrears(time: number, dt: number): number {
    const { reload, burst, burstInterval } = this.weapon;
    const gap = this.firedInBurst > 0 ? burstInterval : burst > 1 ? Infinity : reload;
    const late = time - this.loadedAt;
    return gap > 0 && gap < dt - SAME_TIME && late < dt - SAME_TIME && this.fired > 0
      ? clamp(late, 0, LONGEST_ARREARS)
      : 0;
  }

  /** Counts a shot that left `age` seconds ago, in a frame of `dt` seconds. Says whether it is the first of its burst. */
  fire(time: number, dt: number, age = 0): boolean {
    const { reload, burst, burstInterval } = this.weapon;
    const opensBurst = !this.isInBurst(time);
    this.fired++;
    this.firedInBurst = ((opensBurst ? 0 : this.firedInBurst) + 1) % burst;
    // A shot that waited only for the frame counts from when it was due, so the rate of fire is the same at any frame rate.
    const due = time - this.loadedAt < dt - SAME_TIME ? Math.min(time, this.loadedAt) : time;
    this.lastShotAt = age > 0 ? time - age : due;
    this.loadedAt = this.lastShotAt + (this.firedInBurst > 0 ? burstInterval : reload);
    return opensBurst;
  }

  /** Gives up the rest of a burst, and reloads as if its latest shot had been the last. */
  endBurst(): void {
    if (this.firedInBurst > 0) this.loadedAt = this.lastShotAt + this.weapon.reload;
    this.firedInBurst = 0;
  }

  /** A shorter reload, once it is set, counts from the latest shot. */
  hasten(): void {
    if (this.fired > 0 && this.firedInBurst === 0)
      this.loadedAt = Math.min(this.loadedAt, this.lastShotAt + this.weapon.reload);
  }

  restock(): void {
    this.fired = 0;
  }
}
