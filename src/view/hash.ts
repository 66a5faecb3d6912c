import { scramble } from "../math/digest.ts";

/** A number from 0 to 1 that is always the same for the same arguments, so an effect needs no state to be replayed. */
export function hash01(a: number, b = 0, c = 0): number {
  return (scramble(scramble(scramble(a + 1) + b) + c) >>> 0) / 0x100000000;
}
