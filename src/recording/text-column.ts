import { MOST_MOVERS } from "./limits.ts";

/** A column of texts that repeat, kept as a number for each row. */
export class TextColumn {
  codes: Uint8Array | Uint32Array;
  readonly known = new Map<string, number>();
  length = 0;

  constructor(mostRows: number) {
    this.codes = new Uint8Array(mostRows);
  }

  /** With more texts than there may be movers, it takes no more rows. */
  get isFull(): boolean {
    return this.known.size > MOST_MOVERS;
  }

  add(text: string): void {
    if (this.isFull) return;
    const code = this.known.get(text) ?? this.known.size;
    // A copy, since a slice would keep in memory the piece of the file that it was cut from.
    if (code === this.known.size) this.known.set(structuredClone(text), code);
    if (code > 255 && this.codes instanceof Uint8Array) {
      const narrow = this.codes.subarray(0, this.length);
      this.codes = new Uint32Array(this.codes.length);
      this.codes.set(narrow);
    }
    this.codes[this.length++] = code;
  }

  /** For each text, its rows in the file's order. */
  rowsByText(): Uint32Array[] {
    const { codes, known, length } = this;
    const [rows, ends] = [new Uint32Array(length), new Uint32Array(known.size + 1)];
    for (let row = 0; row < length; row++) ends[codes[row] + 1]++;
    for (let code = 1; code < known.size; code++) ends[code] += ends[code - 1];
    for (let row = 0; row < length; row++) rows[ends[codes[row]]++] = row;
    return Array.from({ length: known.size }, (_, code) => rows.subarray(ends[code - 1] ?? 0, ends[code]));
  }
}
