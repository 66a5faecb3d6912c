/** A number from 0 to 1 that is always the same for the same arguments, so an effect needs no state to be replayed. */
export function hash01(a: number, b = 0, c = 0): number {
  let word = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca77) ^ Math.imul(c + 13, 0xc2b2ae3d);
  word = Math.imul(word ^ (word >>> 15), 0x2c1b3c6d);
  word = Math.imul(word ^ (word >>> 12), 0x297a2d39);
  return ((word ^ (word >>> 15)) >>> 0) / 0x100000000;
}

/** Successive throws, from a seed. */
export function randomSequence(seed: number): (least?: number, most?: number) => number {
  let count = 0;
  return (least = 0, most = 1) => least + (most - least) * hash01(seed, count++);
}
