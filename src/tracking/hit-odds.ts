import { exp } from "../math/elementary.ts";
import { clamp } from "../math/scalar.ts";
import { type AimedShot, addShot, HitSigns, SIGN_PRIORS } from "./hit-signs.ts";
import { wouldHit } from "./judging.ts";
import type { Ledger } from "./ledger.ts";
import { Regression } from "./regression.ts";
import type { Track } from "./track.ts";

/** Seconds between rehearsed shots. */
const REHEARSAL_INTERVAL = 0.4;
/** Shots at a kind of target after which real ones teach enough. */
const SEASONED = 300;
/** Past this many targets of a kind, one real shot in so many teaches enough, and the rest need no watching. */
const MANY = { targets: 500, sampling: 4 };
/** Shots that must have landed for a target to have a regression of its own. Most of a crowd are gone before that. */
const ACQUAINTED = 3;
/** Shots in the air together share their luck, so this many count as one. */
const SHOTS_PER_EXAMPLE = { real: 1.5, rehearsed: 3 };
/** However sure it was, a shot teaches as much as one whose chance had this variance. */
const LEAST_VARIANCE = 0.05;
/** The fraction of what it is sure of that it forgets with each shot, and on taking it from the target's kind. */
const FORGETTING = 0.0012;
const DOUBT = 0.3;
/** From inexact readings the regression follows runs of luck a little too far, so only this fraction of its log odds is stated. */
const CAUTION = 0.88;

const UNTRAINED = /* @__PURE__ */ new Regression(SIGN_PRIORS);

/** From 0 to 1: the chance of a direct hit, and that of the forecast's coming true, which all shells aimed by it share. */
export type HitChance = { readonly total: number; readonly byForecast: number };

function logistic(logOdds: number): number {
  const odds = exp(clamp(logOdds || 0, -12, 12));
  return odds / (1 + odds);
}

/** What is known of one predictor against all the targets of a kind, and counts of those targets and their shots. */
export class KindRecord {
  regression: Regression | undefined;
  targets = 0;
  launched = 0;
  landed = 0;
}

/** One predictor's record against one target, and from that the chance of its next shot: an online logistic regression. */
export class HitOdds {
  private readonly signs = new HitSigns();
  private regression: Regression | undefined;
  private landed = 0;
  private launchedAt = -Infinity;

  constructor(
    private readonly track: Track,
    private readonly ledger: Ledger,
    private readonly kind: KindRecord,
  ) {
    kind.targets++;
  }

  /** Called after each update of the track. */
  observe(): void {
    this.signs.observe(this.track);
  }

  /** 0 to 1. It changes nothing. */
  chance(shot: AimedShot): number {
    const { track } = this;
    const regression = this.regression ?? this.kind.regression ?? UNTRAINED;
    return logistic(
      (track.isExact ? 1 : CAUTION) * regression.predict(this.signs.read(track, shot, shot.arrival !== undefined)),
    );
  }

  /** Rehearsal is worth its cost while the kind is new, or to a gunner that `isIdle` and so has no real shots to learn from. */
  isReadyToRehearse(isIdle: boolean): boolean {
    return (isIdle || this.kind.landed < SEASONED) && this.track.time >= this.launchedAt + REHEARSAL_INTERVAL;
  }

  /** Has a shot judged when it lands. One that is not real is only rehearsed, and asks for no observation. */
  add(shot: AimedShot, isReal: boolean): void {
    const { track, kind } = this;
    const isOneOfMany = kind.targets > MANY.targets && kind.landed > SEASONED;
    if (isOneOfMany && isReal && kind.launched++ % MANY.sampling !== 0) return;
    const horizon = shot.due - track.time;
    const signs = this.signs.read(track, shot, isReal);
    const record = this.signs.recordFor(track, horizon);
    this.launchedAt = track.time;
    const land = (): void => {
      const hit = wouldHit(track, shot.point, shot.due, shot.arrival);
      addShot(record, track, shot, horizon, hit);
      kind.landed++;
      kind.regression ??= UNTRAINED.clone(0);
      teach(kind.regression, signs, hit, isReal);
      if (this.regression) teach(this.regression, signs, hit, isReal);
      else if (++this.landed === ACQUAINTED) this.regression = kind.regression.clone(DOUBT);
    };
    this.ledger.add({ due: shot.due, needsObservation: isReal, land });
  }
}

function teach(regression: Regression, signs: number[], hit: boolean, isReal: boolean): void {
  const chance = logistic(regression.predict(signs));
  const variance = Math.max(chance * (1 - chance), LEAST_VARIANCE);
  const noise = SHOTS_PER_EXAMPLE[isReal ? "real" : "rehearsed"] / variance;
  regression.update(signs, (Number(hit) - chance) / variance, noise);
  regression.forget(FORGETTING);
}
