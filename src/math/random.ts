import { cos, log } from "./elementary.ts";
import { TAU } from "./scalar.ts";

export type Random = {
  between(least: number, most: number): number;
  /** Normally distributed about 0, with a standard deviation of 1. */
  normal(): number;
};

/** `uniform` gives numbers from 0 up to, but not including, 1. */
export function randomFrom(uniform: () => number): Random {
  return {
    between: (least, most) => least + (most - least) * uniform(),
    normal: () => Math.sqrt(-2 * log(1 - uniform())) * cos(TAU * uniform()),
  };
}

/** Mixes the bits of a 32-bit word, so that neighbouring inputs give unrelated outputs. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A scrambled counter. It repeats after 2³² draws, which is plenty for one gunner's scatter. */
export function seededRandom(seed: number): Random {
  let counter = scramble(seed);
  return randomFrom(() => {
    counter = (counter + 0x9e3779b9) | 0;
    return (scramble(counter) >>> 0) / 0x100000000;
  });
}
