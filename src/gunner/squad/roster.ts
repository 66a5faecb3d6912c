import { reject } from "../../ballistics/validate.ts";
import { Grid } from "../../math/grid.ts";
import type { TargetState } from "./frame.ts";
import * as Row from "./row.ts";

/** A list this short is searched faster without a grid. */
const SHORT = 16;
/** The fraction by which each search moves the usual reach towards its own. */
const ADAPTING = 0.05;

const NOBODY: readonly TargetState[] = [];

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
  private readonly grid = new Grid();
  private isGridStale = true;
  /** Metres. The grid's cells are sized to suit its searches, so it needs no setting for a game's scale. */
  private usualReach = 0;
  private readonly names: string[] = [];

  constructor(private readonly name: string) {}

  begin(given: Iterable<TargetState>): readonly TargetState[] {
    if (typeof given?.[Symbol.iterator] !== "function") reject(this.name, "a list", given);
    this.states = Array.isArray(given) ? given : [...given];
    if (this.listed.length < this.states.length) this.listed = new Int32Array(2 * this.states.length);
    this.count = 0;
    this.isGridStale = true;
    return this.states;
  }

  end(): void {
    this.states = NOBODY;
  }

  /** How an error names a unit's field. */
  nameOf(index: number, field: string): string {
    this.names[index] ??= `${this.name}[${index}].`;
    return this.names[index] + field;
  }

  /** Fills `found` with the listed units that are within `reach` of a point, as seen from above. */
  near(rows: Float64Array, x: number, z: number, reach: number, found: number[]): number[] {
    const { listed, count, grid } = this;
    const isSearched = count > SHORT && reach < Infinity;
    if (isSearched) {
      this.usualReach += (reach - this.usualReach) * (this.usualReach ? ADAPTING : 1);
      if (this.isGridStale) grid.rebuild(rows, Row.STRIDE, listed, count, this.usualReach / 2 || 1);
      this.isGridStale = false;
    }
    const candidates = isSearched ? grid.found : listed;
    const total = isSearched ? grid.search(x, z, reach) : count;
    let kept = 0;
    for (let index = 0; index < total; index++) {
      const unit = candidates[index];
      const across = rows[unit * Row.STRIDE] - x;
      const along = rows[unit * Row.STRIDE + 2] - z;
      if (across * across + along * along <= reach * reach) found[kept++] = unit;
    }
    if (found.length !== kept) found.length = kept;
    return found;
  }
}
