/** A running mean of hits and misses, which remembers about `memory` shots. */
export class HitRate {
  /** It starts as if that many `shots` had hit at that `rate`. */
  constructor(
    private readonly memory: number,
    public rate: number,
    public shots: number,
  ) {}

  /** A number is a fraction of a hit. */
  add(hit: boolean | number): void {
    this.shots = Math.min(this.shots + 1, this.memory);
    this.rate += (Number(hit) - this.rate) / this.shots;
  }
}
