import { HitRate } from "./hit-rate.ts";

/** The fraction of a full lead that a hedge gives. */
export const SHORT_LEAD = 0.8;

/** Shells that each rate remembers. */
const MEMORY = 200;
/** Standard deviations that are added to the rate of guesses, since they are scored only while they are used. */
const DOUBT = 0.4;
/** The rate that each starts with, and the shots that this counts as. */
const UNTRIED = { rate: 0.2, shots: 6 };
/** A short lead must hit at this rate, and at this fraction of the course's, or the target is not one that it suits. */
const WORTHWHILE = { rate: 0.2, ofCourse: 0.8 };
/** The fraction of their shots that guesses lose credit for with each hedge, so that in time they are tried again. */
const FADING = 0.004;

/**
 * Where a target goes that sees the aim depends on the aim, so past waves mislead. It does best to give such a one a short
 * lead, which keeps it dodging and is where it brakes to. This says when: while that hits more than guesses really have.
 */
export class Hedge {
  private readonly shortLead = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);
  private readonly course = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);
  private readonly guesses = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);

  get isOn(): boolean {
    const { rate, shots } = this.guesses;
    const hope = rate + DOUBT * Math.sqrt((rate * (1 - rate)) / shots);
    return this.shortLead.rate > Math.max(hope, WORTHWHILE.rate, WORTHWHILE.ofCourse * this.course.rate);
  }

  /** Takes a real wave: whether a short lead and the course would have hit, and whether the shell did if it was aimed by guesses. */
  add(shortLeadHit: boolean, courseHit: boolean, guessHit: boolean | undefined): void {
    this.course.add(courseHit);
    this.shortLead.add(shortLeadHit);
    if (guessHit === undefined) this.guesses.shots *= 1 - FADING;
    else this.guesses.add(guessHit);
  }
}
