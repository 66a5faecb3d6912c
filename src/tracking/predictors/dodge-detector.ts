/** The fraction of its evidence that it keeps after each real shot. */
const KEPT = 0.97;
/** Real shots must fall short by this fraction of the hits expected, and by this many more than a standard deviation. */
const SHORTFALL = { fraction: 0.4, hits: 0.3 };

/**
 * Notices a target that dodges. It reacts only to real shells, so whichever predictor is in use hits far less often than
 * its virtual shots had promised.
 */
export class DodgeDetector {
  private expected = 0;
  private shortfall = 0;
  private variance = 0;

  get isDodging(): boolean {
    const { shortfall } = this;
    return shortfall > Math.sqrt(this.variance) + SHORTFALL.hits && shortfall > SHORTFALL.fraction * this.expected;
  }

  /** Takes a real shot, and the score that the predictor which aimed it had before. */
  add(score: number, hit: boolean): void {
    this.expected = this.expected * KEPT + score;
    this.shortfall = this.shortfall * KEPT + score - Number(hit);
    this.variance = this.variance * KEPT * KEPT + score * (1 - score);
  }
}
