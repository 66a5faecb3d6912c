/** Cells along a side, at the most. */
const LONGEST_SIDE = 512;

/**
 * A spatial index of points, seen from above. Its cells repeat like tiles, so it needs no bounds, and a point that is
 * parked far away costs no more than any other.
 */
export class Grid {
  /** The side is a power of two, so that a mask wraps a cell's number. */
  private side = 1;
  private cellsPerMetre = 1;
  /** Each cell's items are `items[starts[cell]]` up to `items[starts[cell + 1]]`. */
  private starts = new Int32Array(2);
  private items = new Int32Array(0);
  private cells = new Int32Array(0);
  /** What the latest search found. */
  found: Int32Array = new Int32Array(0);

  /**
   * A counting sort of the first `count` of `listed`, whose rows each begin with x, y, z. One cell's keep their order.
   * Cells are made larger if they would otherwise repeat within `span` metres.
   */
  rebuild(
    rows: ArrayLike<number>,
    stride: number,
    listed: ArrayLike<number>,
    count: number,
    cellMetres: number,
    span = 0,
  ): void {
    let side = 1;
    // Clearing the cells must not cost much more than filling them.
    while (side * side < (side * cellMetres < span ? 4 * count : count) && side < LONGEST_SIDE) side *= 2;
    if (this.starts.length <= side * side) this.starts = new Int32Array(side * side + 1);
    if (this.items.length < count)
      [this.items, this.cells, this.found] = [0, 1, 2].map(() => new Int32Array(2 * count));
    this.side = side;
    this.cellsPerMetre = 1 / Math.max(cellMetres, span / side);
    const { starts, items, cells, cellsPerMetre } = this;
    const mask = side - 1;
    starts.fill(0, 0, side * side + 1);
    for (let index = 0; index < count; index++) {
      const at = listed[index] * stride;
      const cell =
        (Math.floor(rows[at] * cellsPerMetre) & mask) * side + (Math.floor(rows[at + 2] * cellsPerMetre) & mask);
      cells[index] = cell;
      starts[cell]++;
    }
    for (let cell = 1; cell <= side * side; cell++) starts[cell] += starts[cell - 1];
    for (let index = count - 1; index >= 0; index--) items[--starts[cells[index]]] = listed[index];
  }

  /** Fills `found` with every item within `reach` of a point along each axis, and with some others. Gives their number. */
  search(x: number, z: number, reach: number): number {
    const { starts, items, side, cellsPerMetre, found } = this;
    const mask = side - 1;
    const firstX = Math.floor((x - reach) * cellsPerMetre);
    const firstZ = Math.floor((z - reach) * cellsPerMetre);
    const columns = Math.min(Math.floor((x + reach) * cellsPerMetre) - firstX + 1, side) | 0;
    const cells = Math.min(Math.floor((z + reach) * cellsPerMetre) - firstZ + 1, side) | 0;
    const from = firstZ & mask;
    const wrapped = Math.max(from + cells - side, 0);
    let count = 0;
    for (let column = 0; column < columns; column++) {
      const at = (((firstX & mask) + column) & mask) * side;
      for (let slot = starts[at + from], end = starts[at + from + cells - wrapped]; slot < end; slot++)
        found[count++] = items[slot];
      for (let slot = starts[at], end = starts[at + wrapped]; slot < end; slot++) found[count++] = items[slot];
    }
    return count;
  }
}
