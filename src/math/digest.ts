import type { Vec3 } from "./vec3.ts";

const bits = new DataView(new ArrayBuffer(8));

/** Mixes the bits of a 32-bit word, so that neighbouring inputs give unrelated outputs. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A running 64-bit hash of numbers' exact bits. It tells runs apart; it is not cryptographic. */
export class Digest {
  private high = 0x243f6a88;
  private low = 0x13198a2e;

  add(value: number): this {
    bits.setFloat64(0, value);
    this.low = (scramble(this.low ^ bits.getInt32(0)) + this.high) | 0;
    this.high = (scramble(this.high ^ bits.getInt32(4)) + scramble(this.low)) | 0;
    return this;
  }

  addVector({ x, y, z }: Vec3): this {
    return this.add(x).add(y).add(z);
  }

  addText(text: string): this {
    for (let index = 0; index < text.length; index++) this.add(text.charCodeAt(index));
    return this;
  }

  words(): [number, number] {
    return [this.high, this.low];
  }

  toString(): string {
    return this.words()
      .map((word) => (word >>> 0).toString(16).padStart(8, "0"))
      .join("");
  }
}
