import type { Listing, Readers } from "./listing.ts";
import type { GunnerTarget } from "./target.ts";
import { UnitReader } from "./unit-reader.ts";

const NONE: Listing[] = [];

/** Reads each of a game's lists once a frame, however many guns ask for it. */
export class ListReader {
  private readonly units = new UnitReader();
  /** This frame's readings, by each function that gave the list, and by the list itself. */
  private readonly listings = new Map<object, Listing[]>();

  advance(dt: number): void {
    this.units.advance(dt);
    this.listings.clear();
  }

  /** Gives another gun's reading of the same list, or else fills `own`. */
  read(source: () => Iterable<GunnerTarget>, readers: Readers, own: Listing): Listing {
    const known = this.find(source, readers, own);
    if (known) return known;
    const list = source();
    const shared = this.find(list, readers, own);
    if (shared?.isCurrent(list)) return shared;
    own.read(list, readers, this.units);
    for (const key of [source, list]) this.listings.get(key)?.push(own) ?? this.listings.set(key, [own]);
    return own;
  }

  /** The latest reading that would do for `own`. */
  private find(key: object, readers: Readers, { side }: Listing): Listing | undefined {
    const listings = this.listings.get(key) ?? NONE;
    for (let index = listings.length - 1; index >= 0; index--)
      if (listings[index].side === side && listings[index].isReadBy(readers)) return listings[index];
    return undefined;
  }
}
