import { Digest } from "./digest.ts";
import { cos, log } from "./elementary.ts";
import { TAU } from "./scalar.ts";

export type Random = {
  /** From `least` up to, but not including, `most`: 0 and 1 unless given. */
  between(least?: number, most?: number): number;
  /** Normally distributed about 0, with a standard deviation of 1. */
  normal(): number;
};

/** A stream of its own for each purpose and owner, so that one tank's draws never shift another's. */
export function createRandom(seed: number, purpose = "", owner = 0): Random {
  const digest = new Digest().add(seed).add(owner).addText(purpose);
  let [aHigh, aLow] = digest.words();
  let [bHigh, bLow] = digest.add(1).words();
  /** Blackman and Vigna's xoroshiro128+, on 32-bit halves. It gives the low half of the output. */
  const next = (): number => {
    const output = aLow + bLow;
    const high = aHigh ^ bHigh;
    const low = aLow ^ bLow;
    const rotatedLow = (aLow << 24) | (aHigh >>> 8);
    aHigh = ((aHigh << 24) | (aLow >>> 8)) ^ high ^ ((high << 16) | (low >>> 16));
    aLow = rotatedLow ^ low ^ (low << 16);
    bHigh = (low << 5) | (high >>> 27);
    bLow = (high << 5) | (low >>> 27);
    return output;
  };
  // The 53 bits of a double: 26 and then 27.
  const uniform = (): number => ((next() & 0x3ffffff) + (next() & 0x7ffffff) / 0x8000000) / 0x4000000;
  return {
    between: (least = 0, most = 1) => least + (most - least) * uniform(),
    normal: () => Math.sqrt(-2 * log(1 - uniform())) * cos(TAU * uniform()),
  };
}
