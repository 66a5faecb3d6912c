import type { Sliced } from "./nav-query.ts";

/** A search that is under way until it has a `result`. Its owner clears `isWanted` to give it up. */
export type Search<Result> = { result: Result | undefined; isWanted: boolean };

type Entry = { search: Search<unknown>; work: Sliced<unknown>; rank: number };

/** Slices of work in a tick: for all searches together, and for any one. */
export const SLICES = { all: 16, each: 4 };

/** One budget for all the searches that need more than a slice, which take turns at it. */
export class SearchQueue {
  private waiting: Entry[] = [];
  private joined: Entry[] = [];

  /** Does a first slice at once, which is all that most need. `rank` orders those that start on one tick. */
  start<Result>(work: Sliced<Result>, rank: number): Search<Result> {
    const search: Search<Result> = { result: undefined, isWanted: true };
    const entry = { search, work, rank };
    if (goesOnAfter(entry, 1)) this.joined.push(entry);
    return search;
  }

  /** Call it once a tick. */
  work(): void {
    if (this.joined.length + this.waiting.length === 0) return;
    const queue = [...this.waiting, ...this.joined.sort((a, b) => a.rank - b.rank)].filter(
      ({ search }) => search.isWanted,
    );
    const served = queue.splice(0, SLICES.all);
    const slices = Math.min(SLICES.each, Math.floor(SLICES.all / served.length));
    this.waiting = [...queue, ...served.filter((entry) => goesOnAfter(entry, slices))];
    this.joined = [];
  }
}

function goesOnAfter({ search, work }: Entry, slices: number): boolean {
  for (let slice = 0; slice < slices; slice++) {
    const step = work.next();
    if (!step.done) continue;
    search.result = step.value;
    return false;
  }
  return true;
}
