import type { Predictor } from "./predictor.ts";

/** A predictor whose `observe` does nothing before a tick that it can name, so a crowd's calls to it can be spared. */
export interface Paced extends Predictor {
  wakeTick(): number;
}

/** The sighting's tick at which any of some predictors next has something to observe. */
export function wakeTickOf(predictors: (Predictor & Partial<Paced>)[]): number {
  let soonest = Infinity;
  for (const predictor of predictors) if (predictor.observe) soonest = Math.min(soonest, predictor.wakeTick?.() ?? 0);
  return soonest;
}

/** Something that is done once in so many ticks. Each starts from its own first tick, which spreads a crowd's work. */
export class Beat {
  private readonly phase: number;

  constructor(
    private readonly interval: number,
    firstTick: number,
  ) {
    this.phase = (firstTick + interval - 1) % interval;
  }

  /** 0 on the beat. */
  ticksSince(tick: number): number {
    return (tick + this.interval - this.phase) % this.interval;
  }

  nextAfter(tick: number): number {
    return tick + this.interval - this.ticksSince(tick);
  }
}
