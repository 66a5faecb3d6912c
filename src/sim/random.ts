import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { Digest } from "../math/digest.ts";
import { type Random, randomFrom } from "../math/random.ts";

/** A stream of its own for each purpose and owner, so that one tank's draws never shift another's. */
export function createRandom(seed: number, purpose: string, owner = 0): Random {
  const digest = new Digest().add(seed).add(owner).addText(purpose);
  const generator = xoroshiro128plusFromState([...digest.words(), ...digest.add(1).words()]);
  return randomFrom(() => uniformFloat64(generator));
}
