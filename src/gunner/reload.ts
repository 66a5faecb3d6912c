import { TICK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { WeaponStatus } from "../protocol/status.ts";
import type { GunnerSettings } from "../sim/gunnery/settings.ts";

/** Ticks between the shots of a burst. */
const BURST_GAP = 7;

/** Counts a weapon's reloading, bursts and ammunition. */
export class ReloadState {
  /** The first tick on which it can fire. */
  loadedTick: number;
  private fired = 0;

  constructor(private readonly settings: GunnerSettings) {
    this.loadedTick = Math.round(settings.readyAfter * TICKS_PER_SECOND);
  }

  get isEmpty(): boolean {
    return this.fired >= (this.settings.ammo ?? Infinity);
  }

  get isInBurst(): boolean {
    return this.fired % this.settings.burst > 0;
  }

  secondsLeft(tick: number): number {
    return Math.max(0, this.loadedTick - tick) * TICK;
  }

  fire(tick: number): void {
    this.fired++;
    this.loadedTick =
      tick + (this.isInBurst ? BURST_GAP : Math.max(1, Math.round(this.settings.reload * TICKS_PER_SECOND)));
  }

  restock(): void {
    this.fired %= this.settings.burst;
  }

  status(tick: number): WeaponStatus {
    const { reload, ammo } = this.settings;
    const loaded = this.isEmpty
      ? 0
      : this.isInBurst || reload === 0
        ? 1
        : Math.max(0, 1 - this.secondsLeft(tick) / reload);
    return { loaded, ammo: ammo === undefined ? null : ammo - this.fired };
  }
}
