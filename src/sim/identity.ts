import { Digest } from "../math/digest.ts";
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

export function identify(tanks: readonly TankSettings[]): Identities {
  const byStart = (a: TankSettings, b: TankSettings): number =>
    a.position[1] - b.position[1] || a.position[0] - b.position[0] || compareText(a.team, b.team);
  const order = [...tanks.keys()].sort(
    (a, b) => byStart(tanks[a], tanks[b]) || compareText(JSON.stringify(tanks[a]), JSON.stringify(tanks[b])),
  );
  const ranks = new Int32Array(tanks.length);
  const streams = new Float64Array(tanks.length);
  let twins = 0;
  for (const [rank, tank] of order.entries()) {
    const { team, position, seed } = tanks[tank];
    twins = rank > 0 && byStart(tanks[tank], tanks[order[rank - 1]]) === 0 ? twins + 1 : 0;
    ranks[tank] = rank;
    // Adding 0 turns −0 into 0, which a file does not tell apart.
    streams[tank] =
      seed ??
      new Digest()
        .addText(team)
        .add(position[0] + 0)
        .add(position[1] + 0)
        .add(twins)
        .words()[0];
  }
  return { order, ranks, streams };
}
