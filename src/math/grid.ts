import { clamp } from "./scalar.ts";

const CELL_METRES = 24;
const MOST_CELLS = 256;

/** A spatial index of points on a square map, seen from above. Points beyond the map fall in its edge cells. */
export class Grid {
  private readonly side: number;
  private readonly cellsPerMetre: number;
  /** Each cell's items are `items[starts[cell]]` up to `items[starts[cell + 1]]`. */
  private readonly starts: Int32Array;
  private readonly items: Int32Array;
  private readonly cellOf: Int32Array;

  private readonly order: Int32Array;

  /** `order` lists every item, in the order in which those of one cell are to be found. */
  constructor(mapSize: number, order: number[]) {
    const count = order.length;
    this.order = Int32Array.from(order);
    // Clearing the cells must not cost more than filling them.
    this.side = clamp(Math.ceil(Math.min(mapSize / CELL_METRES, 3 * Math.sqrt(count))), 1, MOST_CELLS);
    this.cellsPerMetre = this.side / mapSize;
    this.starts = new Int32Array(this.side * this.side + 2);
    this.items = new Int32Array(count);
    this.cellOf = new Int32Array(count);
  }

  private line(metres: number): number {
    return clamp(Math.floor(metres * this.cellsPerMetre + this.side / 2), 0, this.side - 1) | 0;
  }

  /** A counting sort of rows that each begin with x, y, z. An item that is not listed goes past the last cell. */
  rebuild(rows: Float32Array, stride: number, isListed: (item: number) => boolean): void {
    const { starts, items, cellOf, side, order } = this;
    starts.fill(0);
    for (let item = 0; item < items.length; item++) {
      cellOf[item] = isListed(item)
        ? this.line(rows[item * stride]) * side + this.line(rows[item * stride + 2])
        : side * side;
      starts[cellOf[item]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let rank = order.length - 1; rank >= 0; rank--) items[--starts[cellOf[order[rank]]]] = order[rank];
  }

  /** Fills `found` with every item within `reach` of a point along each axis, and some a little further. */
  near(x: number, z: number, reach: number, found: number[]): number[] {
    const { starts, items, side } = this;
    const firstZ = this.line(z - reach);
    const lastZ = this.line(z + reach);
    const lastX = this.line(x + reach);
    let count = 0;
    for (let column = this.line(x - reach); column <= lastX; column++) {
      const end = starts[column * side + lastZ + 1];
      for (let slot = starts[column * side + firstZ]; slot < end; slot++) found[count++] = items[slot];
    }
    if (found.length !== count) found.length = count;
    return found;
  }
}
