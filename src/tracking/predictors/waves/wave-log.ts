import { grown } from "../../../math/rows.ts";
import { vec3 } from "../../../math/vec3.ts";
import { TRAITS } from "./situation.ts";
import type { Escape } from "./wave.ts";

/** A wave that has passed: its traits, and what the target did. `hit` says that a real shell on it did. */
export type Passage = Escape & { traits: ArrayLike<number>; hit: boolean };

/** One that was found in a log. `flaws` are in the order of `FLAWS`. */
export type Match = Escape & { traits: ArrayLike<number>; flaws: number[] };

/** What makes a wave a worse guide, however alike its traits are. */
export const FLAWS = ["virtual", "lull", "hit", "age", "stranger"] as const;

const CAPACITY = 8192;
const FIRST_CAPACITY = 256;
const [VIRTUAL, LULL, HIT, OWNER, MEAN, LAST, WIDTH] = [0, 1, 2, 3, 4, 7, 10].map((column) => TRAITS.length + column);

/** The latest waves at all the targets of a kind. */
export class WaveLog {
  /** Waves so far, of which the oldest may have been dropped. */
  added = 0;
  private rows = new Float32Array(FIRST_CAPACITY * WIDTH);

  /** `lull` is 0 for a wave that left with a real shell, and 1 for one that was far from any. */
  add({ traits, hit, mean, last }: Passage, owner: number, isReal: boolean, lull: number): void {
    const at = (this.added++ % CAPACITY) * WIDTH;
    if (at === this.rows.length) this.rows = grown(this.rows, 2 * at);
    this.rows.set(traits, at);
    this.rows.set(
      [Number(!isReal), lull, Number(hit), owner, mean.x, mean.y, mean.z, last.x, last.y, last.z],
      at + VIRTUAL,
    );
  }

  /** The `wanted` nearest among the latest `depth`. `weights` are for the traits, and then for the flaws. */
  nearest(traits: number[], owner: number, weights: ArrayLike<number>, wanted: number, depth: number): Match[] {
    const { rows, added } = this;
    const [byVirtual, byLull, byHit, byAge, byStranger] = FLAWS.map((_, flaw) => weights[TRAITS.length + flaw]);
    const byTrait = Float64Array.from(TRAITS, (_, trait) => Math.max(0, weights[trait]));
    const ages: number[] = [];
    const gaps: number[] = [];
    let worst = Infinity;
    for (let age = 0; age < Math.min(added, CAPACITY, depth); age++) {
      const at = ((added - 1 - age) % CAPACITY) * WIDTH;
      let gap = byVirtual * rows[at + VIRTUAL] + byLull * rows[at + LULL] + byHit * rows[at + HIT];
      gap += byAge * Math.sqrt(age / CAPACITY) + (rows[at + OWNER] === owner ? 0 : byStranger);
      for (let trait = 0; trait < byTrait.length && gap < worst; trait++)
        gap += byTrait[trait] * Math.abs(rows[at + trait] - traits[trait]);
      if (!(gap < worst)) continue;
      let place = Math.min(gaps.length, wanted - 1);
      for (; place > 0 && gaps[place - 1] > gap; place--) {
        gaps[place] = gaps[place - 1];
        ages[place] = ages[place - 1];
      }
      gaps[place] = gap;
      ages[place] = age;
      if (gaps.length === wanted) worst = gaps[wanted - 1];
    }
    return ages.map((age) => {
      const at = ((added - 1 - age) % CAPACITY) * WIDTH;
      const isStranger = Number(rows[at + OWNER] !== owner);
      return {
        traits: rows.subarray(at, at + TRAITS.length),
        flaws: [rows[at + VIRTUAL], rows[at + LULL], rows[at + HIT], Math.sqrt(age / CAPACITY), isStranger],
        mean: vec3(rows[at + MEAN], rows[at + MEAN + 1], rows[at + MEAN + 2]),
        last: vec3(rows[at + LAST], rows[at + LAST + 1], rows[at + LAST + 2]),
      };
    });
  }
}
