import { reject } from "../../ballistics/validate.ts";
import { Grid } from "../../math/grid.ts";
import type { TargetState } from "./frame.ts";
import * as Row from "./row.ts";

/** A list this short is searched faster without a grid. */
const SHORT = 16;
/** The fraction by which each search moves the usual reach towards its own. */
const ADAPTING = 0.05;

/** The grid is built again after this many arrivals, or a drift of this fraction of the usual reach. */
const MOST_ARRIVALS = 32;
const MOST_DRIFT = 0.05;

const NOBODY: readonly TargetState[] = [];

/** Adds to `found`, from place `first` on, those of the first `count` of `units` that are within reach. Gives its new length. */
function keepNear(
  units: Int32Array,
  count: number,
  rows: Float64Array,
  x: number,
  z: number,
  reach: number,
  found: number[],
  first: number,
): number {
  let kept = first;
  for (let index = 0; index < count; index++) {
    const unit = units[index];
    const across = rows[unit * Row.STRIDE] - x;
    const along = rows[unit * Row.STRIDE + 2] - z;
    if (across * across + along * along <= reach * reach) found[kept++] = unit;
  }
  return kept;
}

/** One side's units, as the game last listed them. */
export class Roster {
  /** Every unit that is remembered, by id. */
  readonly units = new Map<unknown, number>();
  /** The game's own objects. They are let go of when the frame is over. */
  states: readonly TargetState[] = NOBODY;
  /** The living units. Only the first `count` count. */
  listed: Int32Array = new Int32Array(0);
  count = 0;
  /** The unit that was at the head of the list. */
  first = 0;
  /** m/s: none is faster. */
  topSpeed = 0;
  /** Since the grid was built: the units that have come, their number, and the metres that any other can have moved. */
  private readonly arrivals = new Int32Array(MOST_ARRIVALS);
  private arrivalCount = MOST_ARRIVALS;
  drift = 0;
  private readonly grid = new Grid();
  /** Metres. The grid's cells are sized to suit its searches, so it needs no setting for a game's scale. */
  private usualReach = 0;
  private readonly names: string[] = [];

  constructor(private readonly name: string) {}

  begin(given: Iterable<TargetState>): void {
    if (typeof given?.[Symbol.iterator] !== "function") reject(this.name, "a list", given);
    this.states = Array.isArray(given) ? given : [...given];
    if (this.listed.length < this.states.length) this.listed = new Int32Array(2 * this.states.length);
    this.count = 0;
  }

  /** Notes a unit that the list before did not have alive. */
  arrive(unit: number): void {
    if (this.arrivalCount < MOST_ARRIVALS) this.arrivals[this.arrivalCount++] = unit;
  }

  end(): void {
    this.states = NOBODY;
  }

  /** How an error names a unit's field. */
  nameOf(index: number, field: string): string {
    this.names[index] ??= `${this.name}[${index}].`;
    return this.names[index] + field;
  }

  /** Fills `found` with the units within `reach` of a point, as seen from above. Some may have left the list since. */
  near(rows: Float64Array, x: number, z: number, reach: number, found: number[]): number[] {
    const { listed, count, grid, arrivals } = this;
    let kept = 0;
    if (count <= SHORT || reach === Infinity) kept = keepNear(listed, count, rows, x, z, reach, found, 0);
    else {
      this.usualReach += (reach - this.usualReach) * (this.usualReach ? ADAPTING : 1);
      if (this.arrivalCount >= MOST_ARRIVALS || !(this.drift <= MOST_DRIFT * this.usualReach)) {
        grid.rebuild(rows, Row.STRIDE, listed, count, this.usualReach / 2 || 1);
        this.arrivalCount = this.drift = 0;
      }
      const inGrid = keepNear(grid.found, grid.search(x, z, reach + this.drift), rows, x, z, reach, found, 0);
      kept = keepNear(arrivals, this.arrivalCount, rows, x, z, reach, found, inGrid);
      // One that left and came back is in the grid as well.
      for (let index = kept - 1; index >= inGrid; index--)
        if (found.indexOf(found[index]) < index) found[index] = found[--kept];
    }
    if (found.length !== kept) found.length = kept;
    return found;
  }
}
