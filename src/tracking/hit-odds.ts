import { clamp } from "../math/scalar.ts";
import { type AimedShot, addShot, HitSigns, type ShotHistory, SIGN_PRIORS } from "./hit-signs.ts";
import { wouldHit } from "./judging.ts";
import { Regression } from "./regression.ts";
import { SAME_TIME, type Track } from "./track.ts";

/** Real shots that the hit rate remembers. */
const MEMORY = 10;
/** Seconds between rehearsed shots. One is dropped if the target is next observed much later than it lands. */
const REHEARSAL = { interval: 0.4, latest: 0.6 };
/** Shots in the air together share their luck, so this many count as one. */
const SHOTS_PER_EXAMPLE = { real: 1.5, rehearsed: 3 };
/** However sure it was, a shot teaches as much as one whose chance had this variance. */
const LEAST_VARIANCE = 0.05;
/** The fraction of what it is sure of that it forgets with each shot, and on taking it from another target. */
const FORGETTING = 0.0012;
const DOUBT = 0.3;
/** From inexact readings the regression follows runs of luck a little too far, so only this fraction of its log odds is stated. */
const CAUTION = 0.88;

const UNTRAINED = /* @__PURE__ */ new Regression(SIGN_PRIORS);

type InFlight = { shot: AimedShot; signs: number[]; record: ShotHistory; horizon: number; isReal: boolean };

/** With (1 + x/1024)^1024 for eˣ, which has the same bits everywhere. */
function logistic(logOdds: number): number {
  let odds = 1 + clamp(logOdds || 0, -12, 12) / 1024;
  for (let squaring = 0; squaring < 10; squaring++) odds *= odds;
  return odds / (1 + odds);
}

/** One predictor's record against one target, and from that the chance of its next shot: an online logistic regression. */
export class HitOdds {
  /** The recent fraction of real shots whose forecast came true. It starts as if one had. */
  hitRate = 1;
  /** Seconds: when the next real shot lands. A rehearsed one asks for no observation. */
  nextDue = Infinity;
  private nextLanding = Infinity;
  private judged = 1;
  private readonly signs = new HitSigns();
  private regression: Regression | undefined;
  private inFlight: InFlight[] = [];
  private launchedAt = -Infinity;

  /** `kind` holds the regression of the similar target that was last shot at. */
  constructor(private readonly kind: { regression?: Regression }) {}

  /** Called after each update of the track. */
  observe(track: Track): void {
    this.signs.observe(track);
    const now = track.time + SAME_TIME;
    if (now < this.nextLanding) return;
    const { inFlight } = this;
    this.inFlight = [];
    this.nextDue = this.nextLanding = Infinity;
    for (const flight of inFlight) {
      if (flight.shot.due > now) this.keep(flight);
      else if (flight.isReal || now - flight.shot.due < REHEARSAL.latest) this.judge(track, flight);
    }
  }

  /** 0 to 1. It changes nothing. */
  chance(track: Track, shot: AimedShot): number {
    const regression = this.regression ?? this.kind.regression ?? UNTRAINED;
    return logistic(
      (track.isExact ? 1 : CAUTION) * regression.predict(this.signs.read(track, shot, shot.arrival !== undefined)),
    );
  }

  isReadyToRehearse(time: number): boolean {
    return time >= this.launchedAt + REHEARSAL.interval;
  }

  /** Has a shot that is not fired judged as if it were. */
  rehearse(track: Track, shot: AimedShot): void {
    this.launch(track, shot, false);
  }

  fired(track: Track, shot: AimedShot): void {
    this.launch(track, shot, true);
  }

  private launch(track: Track, shot: AimedShot, isReal: boolean): void {
    this.regression ??= (this.kind.regression ?? UNTRAINED).clone(DOUBT);
    this.kind.regression = this.regression;
    this.launchedAt = track.time;
    const { signs } = this;
    const horizon = shot.due - track.time;
    this.keep({
      shot,
      signs: signs.read(track, shot, isReal),
      record: signs.recordFor(track, horizon),
      horizon,
      isReal,
    });
  }

  private keep(flight: InFlight): void {
    this.inFlight.push(flight);
    this.nextLanding = Math.min(this.nextLanding, flight.shot.due);
    if (flight.isReal) this.nextDue = Math.min(this.nextDue, flight.shot.due);
  }

  private judge(track: Track, { shot, signs, record, horizon, isReal }: InFlight): void {
    const hit = wouldHit(track, shot.point, shot.due, shot.arrival);
    if (isReal) {
      this.judged = Math.min(this.judged + 1, MEMORY);
      this.hitRate += (Number(hit) - this.hitRate) / this.judged;
    }
    addShot(record, track, shot, horizon, hit);
    const regression = this.regression as Regression;
    const chance = logistic(regression.predict(signs));
    const variance = Math.max(chance * (1 - chance), LEAST_VARIANCE);
    regression.update(
      signs,
      (Number(hit) - chance) / variance,
      SHOTS_PER_EXAMPLE[isReal ? "real" : "rehearsed"] / variance,
    );
    regression.forget(FORGETTING);
  }
}
