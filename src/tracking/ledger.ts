import { SAME_TIME } from "./track.ts";

/** Seconds. A shot that asked for no observation is dropped if the target is next seen this much later than it lands. */
const STALE = 0.6;

/** A forecast to be checked at time `due`. `land` does that, once the track has passed that time. */
export type VirtualShot = { due: number; needsObservation: boolean; land(): void };

/** The virtual shots in the air at one target, whether they are to score a predictor or to teach the hit chance. */
export class Ledger {
  /** Seconds: when the next one lands that needs an observation. */
  nextDue = Infinity;
  private nextLanding = Infinity;
  private shots: VirtualShot[] = [];

  add(shot: VirtualShot): void {
    this.shots.push(shot);
    this.nextLanding = Math.min(this.nextLanding, shot.due);
    if (shot.needsObservation) this.nextDue = Math.min(this.nextDue, shot.due);
  }

  /** Lands those that are due by `time`. */
  settle(time: number): void {
    const now = time + SAME_TIME;
    if (now < this.nextLanding) return;
    const { shots } = this;
    this.shots = [];
    this.nextDue = this.nextLanding = Infinity;
    for (const shot of shots) {
      if (shot.due > now) this.add(shot);
      else if (shot.needsObservation || now - shot.due < STALE) shot.land();
    }
  }
}
