import { Digest } from "../math/digest.ts";
import { spotOf } from "./place.ts";
import type { TankSettings } from "./settings.ts";

/** What stands in for a tank's place in the file, so that listing tanks in another order changes no shot. */
export type Identities = {
  /** The tanks in the order in which they take their turns, and each tank's place in that order. */
  order: number[];
  ranks: Int32Array;
  /** By tank: the number that its random streams are drawn by. */
  streams: Float64Array;
};

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export function identifyTanks(tanks: readonly TankSettings[]): Identities {
  const spots = tanks.map(({ position }) => spotOf(position));
  const byStart = (a: number, b: number): number =>
    spots[a].z - spots[b].z || spots[a].x - spots[b].x || compareText(tanks[a].team, tanks[b].team);
  const order = [...tanks.keys()].sort(
    (a, b) => byStart(a, b) || compareText(JSON.stringify(tanks[a]), JSON.stringify(tanks[b])),
  );
  const ranks = new Int32Array(tanks.length);
  const streams = new Float64Array(tanks.length);
  let twins = 0;
  for (const [rank, tank] of order.entries()) {
    const { team, seed } = tanks[tank];
    twins = rank > 0 && byStart(tank, order[rank - 1]) === 0 ? twins + 1 : 0;
    ranks[tank] = rank;
    // Adding 0 turns −0 into 0, which a file does not tell apart.
    streams[tank] =
      seed ??
      new Digest()
        .addText(team)
        .add(spots[tank].x + 0)
        .add(spots[tank].z + 0)
        .add(twins)
        .words()[0];
  }
  return { order, ranks, streams };
}
