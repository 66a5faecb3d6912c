import type { Priors } from "../../experience.ts";
import { HitRate } from "./hit-rate.ts";

/** The hit rates below which a target becomes elusive, and above which it stops being so. */
const ELUSIVE = { below: 0.55, above: 0.72 };
/** Shots that the rate remembers, for one target and for its kind. */
const MEMORY = { own: 12, kind: 20 };
/** The rate before any shot, and the shots that the rate which a target starts with counts as. */
const UNTRIED = { rate: 0.8, shots: 3 };

/** How often a target has been where its course said, when real shells arrived. A new one is taken to be like its kind. */
export class Elusiveness {
  isHigh: boolean;
  private readonly own: HitRate;
  private readonly kind: HitRate;

  constructor(priors: Priors) {
    this.kind = priors.about(Elusiveness, () => new HitRate(MEMORY.kind, UNTRIED.rate, UNTRIED.shots));
    const { rate, shots } = this.kind;
    // Among targets that are easily foreseen, a few misses are more likely a corner than a dodge.
    this.own = new HitRate(MEMORY.own, rate, rate > ELUSIVE.above ? Math.min(shots, MEMORY.own) : UNTRIED.shots);
    this.isHigh = this.hitRate < ELUSIVE.below;
  }

  get hitRate(): number {
    return this.own.rate;
  }

  add(hit: boolean): void {
    this.own.add(hit);
    this.kind.add(hit);
    this.isHigh = this.hitRate < (this.isHigh ? ELUSIVE.above : ELUSIVE.below);
  }
}
