import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { Digest } from "../math/digest.ts";
import { cos, log } from "../math/elementary.ts";
import { TAU } from "../math/scalar.ts";

export type Random = {
  between(least: number, most: number): number;
  /** Normally distributed about 0, with a standard deviation of 1. */
  normal(): number;
};

/** A stream of its own for each purpose and owner, so that one tank's draws never shift another's. */
export function createRandom(seed: number, purpose: string, owner = 0): Random {
  const digest = new Digest().add(seed).add(owner);
  for (const letter of purpose) digest.add(letter.charCodeAt(0));
  const generator = xoroshiro128plusFromState([...digest.words(), ...digest.add(1).words()]);
  return {
    between: (least, most) => least + (most - least) * uniformFloat64(generator),
    normal: () => Math.sqrt(-2 * log(1 - uniformFloat64(generator))) * cos(TAU * uniformFloat64(generator)),
  };
}
