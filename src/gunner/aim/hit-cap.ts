import type { Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";

/** The most hits that it may save up while it misses anyway, or a good spell would bring a long run of them. */
const MOST_SAVED = 3;
/** How much wider a miss is for each hit that it has had too many, and at most. Its misses must have been hitting. */
const WIDENING = { perHit: 1, most: 8 };

/** Keeps a gunner to its `maxHitRate`, by saying which shots are to miss. Each shot earns that fraction of a hit. */
export class HitCap {
  /** −1 or 1: the side on which the coming shot passes, if it is to miss. */
  side = 1;
  /** Hits that it has earned and not had. A shell in the air counts as its chance. */
  private credit = 0;
  /** 0 to 1: the credit that the coming shot needs. It is random, so that hits have no rhythm. */
  private threshold = 0;

  constructor(private readonly random: Random) {
    this.draw();
  }

  /** 0 if the coming shot is meant to hit. Otherwise 1 for the narrowest miss, or more. */
  widthOfMiss(rate: number): number {
    if (rate > 0 && this.credit + rate >= this.threshold) return 0;
    return clamp(1 - WIDENING.perHit * (this.credit + 1), 1, WIDENING.most);
  }

  /** Gives the function that is to be told whether the shell hit. */
  fired(rate: number, chance: number): (hit: boolean) => void {
    this.credit = Math.min(this.credit + rate - chance, MOST_SAVED);
    this.draw();
    return (hit) => {
      this.credit += chance - Number(hit);
    };
  }

  private draw(): void {
    this.threshold = this.random.between();
    this.side = this.random.between() < 0.5 ? -1 : 1;
  }
}
