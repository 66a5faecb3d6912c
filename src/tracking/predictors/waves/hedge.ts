import { HitRate } from "./hit-rate.ts";

/** The fraction of a full lead that a hedge gives. */
export const SHORT_LEAD = 0.8;

/** Shells that each rate remembers. */
const MEMORY = 200;
/** The rate that each starts with, and the shots that this counts as. */
const UNTRIED = { rate: 0.2, shots: 6 };
/** A short lead that hits less often than this is not worth the loss of what guesses might learn. */
const LEAST_RATE = 0.12;
/**
 * The fraction of the record of guesses that fades with each hedge, so that they are tried again. It is slow while the
 * course, at which nobody is aiming, does better than the hedge, since that is the mark of a target that reads the aim.
 */
const FADING = { slow: 0.003, quick: 0.025 };

/**
 * Where a target goes that sees the aim depends on the aim, so past waves mislead. It does best to give such a one a short
 * lead, which keeps it dodging and is where it brakes to. This says when: while that hits more than guesses really have.
 */
export class Hedge {
  private readonly shortLead = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);
  private readonly course = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);
  /** A guess drawn by its chance. If even that does twice as well, guesses have since learned the target. */
  private readonly anyGuess = new HitRate(MEMORY / 10, 0, UNTRIED.shots);
  private readonly guesses = new HitRate(MEMORY, UNTRIED.rate, UNTRIED.shots);

  get isOn(): boolean {
    const { rate, shots } = this.guesses;
    // Guesses are scored only while they are used, so they must fall short by far, and by more than luck.
    const deviation = Math.sqrt((rate * (1 - rate)) / shots);
    const { shortLead, course } = this;
    return (
      shortLead.rate > Math.max(rate, LEAST_RATE, this.anyGuess.rate / 2) &&
      Math.max(shortLead.rate, course.rate) > rate + Math.max(deviation, rate / 2)
    );
  }

  /** Takes a real wave: how other aims would have done, and whether the shell hit if it was aimed by guesses. */
  add(virtual: { shortLead: boolean; course: boolean; anyGuess: number }, guessHit: boolean | undefined): void {
    for (const aim of ["shortLead", "course", "anyGuess"] as const) this[aim].add(virtual[aim]);
    const { guesses, shortLead, course } = this;
    if (guessHit !== undefined) guesses.add(guessHit);
    else {
      const fading = FADING[course.rate > shortLead.rate ? "slow" : "quick"];
      guesses.rate += (shortLead.rate - guesses.rate) * fading;
      guesses.shots *= 1 - fading;
    }
  }
}
