import type { HitChance } from "../../tracking/hit-odds.ts";
import type { LineOfFire } from "../../tracking/line-of-fire.ts";

/** A target is left alone once the shells on their way can be expected to take this fraction of its health. */
const LIKELY_ENOUGH = 0.8;
/** Shells miss together if their forecast is wrong, so those whose forecast is less likely than this do not add up. */
const TRUSTED_FORECAST = 0.5;

/** A shell in the air: when it arrives, in seconds, and its chance of a hit. One aimed among outcomes has its `line`. */
type Incoming = { due: number; damage: number; chance: HitChance; line?: LineOfFire };

/** The damage that one team has on its way to each target. */
export class IncomingDamage {
  private readonly shells = new Map<number, Incoming[]>();

  add(target: number, shell: Incoming, time: number): void {
    this.shells.set(target, [...this.at(target, time), shell]);
  }

  /** Those still in the air at `time`, in the order of their firing. */
  at(target: number, time: number): Incoming[] {
    return this.shells.get(target)?.filter(({ due }) => due > time) ?? [];
  }

  latest(target: number): Incoming | undefined {
    return this.shells.get(target)?.at(-1);
  }

  has(target: number): boolean {
    return this.shells.has(target);
  }

  /** Whether the shells still in the air at `time` could destroy the target, and are likely to. */
  isDoomed(target: number, health: number, time: number): boolean {
    let possible = 0;
    let expected = 0;
    for (const { due, damage, chance } of this.shells.get(target) ?? []) {
      if (due <= time || chance.byForecast < TRUSTED_FORECAST) continue;
      if (chance.total > 0) possible += damage;
      expected += Math.min(damage, health) * chance.total;
    }
    return possible > 0 && possible >= health && expected >= LIKELY_ENOUGH * health;
  }

  forget(target: number): void {
    this.shells.delete(target);
  }
}
