/** Numbers in one block. */
const BLOCK = 4096;

/**
 * A list that only grows. Its numbers lie outside the heap, which an engine lets swell with garbage to four times what
 * is alive in it, and they are never copied.
 */
export class NumberLog {
  length = 0;
  private readonly blocks: (Int32Array | Float64Array)[] = [];

  constructor(private readonly Block: Int32ArrayConstructor | Float64ArrayConstructor) {}

  push(value: number): void {
    if (this.length % BLOCK === 0) this.blocks.push(new this.Block(BLOCK));
    this.blocks[this.blocks.length - 1][this.length++ % BLOCK] = value;
  }

  at(index: number): number {
    return this.blocks[Math.floor(index / BLOCK)][index % BLOCK];
  }
}
