import type { Creeps } from "./creeps.ts";

/** Creeps come in packs, which gives a mortar something to choose between. Times are in seconds. */
const PACK = { size: 20, betweenCreeps: 0.125, betweenPacks: 0.6 };
const BETWEEN_WAVES = 3;

/** Sends wave after wave, each larger and tougher than the last. */
export class Waves {
  number = 1;
  /** In this wave. */
  private sent = 0;
  /** Seconds until the next creep. */
  private wait = 0;

  update(dt: number, creeps: Creeps): void {
    this.wait -= dt;
    if (this.wait > 0) return;
    if (this.sent === this.size) {
      this.number++;
      this.sent = 0;
    }
    this.sent++;
    creeps.spawn(this.sent % PACK.size === PACK.size / 2 ? "brute" : "grunt", 20 * 1.25 ** (this.number - 1));
    const endsPack = this.sent % PACK.size === 0;
    this.wait += this.sent === this.size ? BETWEEN_WAVES : endsPack ? PACK.betweenPacks : PACK.betweenCreeps;
  }

  private get size(): number {
    return PACK.size * Math.min(10 + 2 * this.number, 30);
  }
}
