import { bestScore, type Challenge, recordResult } from "../../../game/campaign/progress.ts";
import type { MissionStatus } from "../../../protocol/status.ts";
import type { SaveStore } from "../../storage/format.ts";

/** Stores the result of one attempt. */
export class Scorekeeper {
  /** The best endless score but this attempt's, even if another tab made it meanwhile. */
  scoreToBeat: number;
  private storedScore: number | undefined;
  private isFinal = false;

  constructor(
    private readonly store: SaveStore,
    private readonly attempt: Challenge,
  ) {
    this.scoreToBeat = bestScore(store.save, attempt)?.score ?? 0;
  }

  /** A win, or an endless score even if the attempt is given up. */
  keep(status: MissionStatus): void {
    if (this.attempt.mission.own || this.isFinal || (status.score === 0 && !status.outcome)) return;
    this.isFinal = status.outcome !== null;
    this.store.update((save) => {
      const best = bestScore(save, this.attempt)?.score ?? 0;
      if (best !== this.storedScore) this.scoreToBeat = best;
      if (status.score > best) this.storedScore = status.score;
      recordResult(save, this.attempt, status);
    });
  }
}
