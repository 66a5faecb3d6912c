import type { MissionStatus } from "../../protocol/status.ts";
import type { SaveStore } from "../storage/format.ts";
import { type Attempt, bestScore, record } from "./campaign.ts";

/** Stores the result of one go. */
export class Scorekeeper {
  /** The best endless score but this go's, even if another tab made it meanwhile. */
  scoreToBeat: number;
  private storedScore: number | undefined;
  private isFinal = false;

  constructor(
    private readonly store: SaveStore,
    private readonly attempt: Attempt,
  ) {
    this.scoreToBeat = bestScore(store.save, attempt)?.score ?? 0;
  }

  /** A win, or an endless score even if the go is given up. */
  keep(status: MissionStatus): void {
    if (this.attempt.mission.own || this.isFinal || (status.score === 0 && !status.outcome)) return;
    this.isFinal = status.outcome !== null;
    this.store.update((save) => {
      const best = bestScore(save, this.attempt)?.score ?? 0;
      if (best !== this.storedScore) this.scoreToBeat = best;
      if (status.score > best) this.storedScore = status.score;
      record(save, this.attempt, status);
    });
  }
}
