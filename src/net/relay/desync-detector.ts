import type { Desync } from "../messages.ts";
import type { Player } from "./player.ts";

/** Compares the players' hashes. They are all kept, since one who rejoins reports old ticks. */
export class DesyncDetector {
  /** By tick, and then by seat. */
  private readonly hashes = new Map<number, string[]>();
  /** The earliest tick whose hashes differ, and when the first difference was seen. */
  private dispute: { tick: number; since: number } | undefined;

  constructor(
    private readonly players: Player[],
    private readonly voteTime: number,
  ) {}

  report(seat: number, tick: number, hash: string, time: number): void {
    const hashes = this.hashes.get(tick) ?? [];
    hashes[seat] = hash;
    this.hashes.set(tick, hashes);
    if (tick < (this.dispute?.tick ?? Infinity) && this.campsAt(tick).length > 1)
      this.dispute = { tick, since: this.dispute?.since ?? time };
  }

  /** Whether hashes differ, and more are awaited before anybody is blamed. */
  get isDisputed(): boolean {
    return this.dispute !== undefined;
  }

  /** Who is out of step, once no hash that is still to come could change it, or the wait is over. */
  judge(time: number): Desync | undefined {
    if (!this.dispute) return undefined;
    const { tick, since } = this.dispute;
    const [largest, ...others] = this.campsAt(tick);
    const hashes = this.hashes.get(tick) ?? [];
    const awaited = this.players.filter(({ seat, hasVote, peer }) => hasVote && peer && hashes[seat] === undefined);
    const lead = largest.length - (others[0]?.length ?? 0);
    if (awaited.length > 0 && lead <= awaited.length && time - since < this.voteTime) return undefined;
    this.dispute = undefined;
    const seats = [...(lead === 0 ? largest : []), ...others.flat()].sort();
    return seats.length > 0 ? { tick, seats, isTie: lead === 0 } : undefined;
  }

  /** The seats that agree with each other, the most numerous first. */
  private campsAt(tick: number): number[][] {
    const camps = new Map<string, number[]>();
    this.hashes.get(tick)?.forEach((hash, seat) => {
      if (this.players[seat].hasVote) camps.set(hash, [...(camps.get(hash) ?? []), seat]);
    });
    return [...camps.values()].sort((a, b) => b.length - a.length);
  }
}
