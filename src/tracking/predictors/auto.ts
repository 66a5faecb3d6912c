import { length, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Ledger } from "../ledger.ts";
import type { Shooter } from "../line-of-fire.ts";
import type { Track } from "../track.ts";
import { fitted } from "./fitted.ts";
import { History } from "./history.ts";
import { type Learner, learnFrom } from "./learned.ts";
import type { Model, ModelFactory, ModelForecast } from "./model.ts";
import type { Candidate } from "./predictor.ts";
import { Ranking } from "./ranking.ts";
import { RouteMemory } from "./route.ts";
import { type Landing, Scoreboard } from "./scoreboard.ts";
import { thrown } from "./straight.ts";
import { Elusiveness } from "./waves/elusiveness.ts";
import { Waves } from "./waves/waves.ts";

/** Shots that a score remembers. */
const MEMORY = 40;
/** What a timed shot counts as in the ranking, beside a real one. */
const TIMED_WEIGHT = 0.3;
/** A target that cannot go this many of its radii while a shell flies cannot dodge it. */
const LEAST_REACH = 0.5;
/** A lap is followed outright unless its score is this far below a member's. */
const LAP_ALLOWANCE = 0.05;

const OWN_MEMBERS = ["fitted", "route", "learned"];
const FITTED = 0;
export const ROUTE = 1;
const LEARNED = 2;

/** A member with nothing to say gives no forecast. */
type Member = Omit<Model, "forecast"> & { forecast(horizon: number): ModelForecast | undefined };

/** Seconds of a steady fall that show it to be free. */
const FREE_FALL = 0.1;

/** The forecast for a target in free fall. It takes the default's place, and gives way to a member that has done better. */
export function freeFall(track: Track): ModelForecast | undefined {
  return track.fallingFor >= FREE_FALL ? thrown(track, vec3(0, track.climbAcceleration, 0)) : undefined;
}

export function rankingOfKind({ isExact }: Track, priors: Priors, rivals: Record<string, ModelFactory>): Ranking {
  // An engine's own account of a hull shows each manoeuvre exactly, and so leaves little for a regression to find.
  const usual = isExact ? LEARNED : FITTED;
  const rankings = priors.about<Ranking[]>(Auto, () => []);
  rankings[usual] ??= new Ranking(OWN_MEMBERS.length + Object.keys(rivals).length, usual);
  return rankings[usual];
}

/** The members that have done better than the default against a track's kind, best first. */
export function leadersOfKind(track: Track, priors: Priors, rivals: Record<string, ModelFactory>): string[] {
  const names = [...OWN_MEMBERS, ...Object.keys(rivals)];
  return rankingOfKind(track, priors, rivals).order.map((member) => names[member]);
}

/** Follows a proven lap. Otherwise it follows its default, until virtual shots show that another member does better. */
export class Auto implements Model {
  /** While a lap keeps coming true, the other members rest, which saves most of the cost. */
  isResting = false;
  private readonly names: string[];
  private readonly members: Member[];
  private readonly learner: Learner;
  /** The other members that learn. */
  private readonly observers: Member[];
  private readonly board: Scoreboard;
  private readonly ranking: Ranking;
  private readonly elusiveness: Elusiveness;
  /** Only an elusive target is worth its cost. */
  private waves: Waves | undefined;
  /** The ranking that all targets of this kind with the same default add to. */
  private readonly kindRanking: Ranking;
  /** Seconds, as last asked for. */
  private horizon: number | undefined;

  /** `rivals` are members besides its own. It takes over a `history` that has been kept until now. */
  constructor(
    private readonly track: Track,
    private readonly priors: Priors,
    ledger: Ledger,
    rivals: Record<string, ModelFactory>,
    history: History = new History(track),
  ) {
    this.learner = learnFrom(history, ledger);
    this.names = [...OWN_MEMBERS, ...Object.keys(rivals)];
    this.members = [
      fitted(track, priors),
      new RouteMemory(history, priors),
      this.learner,
      ...Object.values(rivals).map((create) => create(track, priors, ledger)),
    ];
    const { members } = this;
    this.observers = members.filter((member) => member.observe && member !== this.learner);
    const forecastAll = (horizon: number): (ModelForecast | undefined)[] =>
      members.map((each) => each.forecast(horizon));
    this.board = new Scoreboard(track, ledger, members.length, MEMORY, forecastAll, (landing) => this.judge(landing));
    this.elusiveness = new Elusiveness(priors);
    this.kindRanking = rankingOfKind(track, priors, rivals);
    this.ranking = new Ranking(members.length, this.kindRanking.usual);
  }

  observe(): void {
    this.learner.observe?.();
    if (!this.isResting) for (const member of this.observers) member.observe?.();
    this.board.observe();
    this.waves?.observe();
  }

  nextDue(): number {
    let due = Math.min(this.board.nextDue, this.learner.nextDue?.() ?? Infinity, this.waves?.nextDue ?? Infinity);
    if (!this.isResting) for (const member of this.observers) due = Math.min(due, member.nextDue?.() ?? Infinity);
    return due;
  }

  asked(horizon: number, shooter?: Shooter): void {
    const { learner } = this;
    if (this.horizon === undefined) this.ranking.inherit(this.kindRanking);
    this.horizon = horizon;
    learner.asked?.(horizon);
    this.isResting = learner.hasProvenLap();
    if (this.isResting || !this.elusiveness.isHigh) this.waves = undefined;
    if (this.isResting) return;
    for (const member of this.observers) member.asked?.(horizon);
    this.board.asked(horizon);
    if (!(shooter && this.elusiveness.isHigh)) return;
    const { track } = this;
    const reach = Math.max(track.topSpeed, length(track.velocity)) * horizon;
    if (reach > LEAST_REACH * track.shape.radius) this.waves ??= new Waves(track, this.priors);
    this.waves?.asked(shooter.lineOfFire());
  }

  fired(arrival: Vec3, shooter?: Shooter): void {
    this.learner.fired?.(arrival);
    if (this.isResting) return;
    for (const member of this.observers) member.fired?.(arrival);
    const [chosen, { path }] = this.choose(this.horizon ?? 0);
    this.board.fired(arrival, chosen);
    if (shooter) this.waves?.fired(shooter.lineOfFire(), { path, score: this.elusiveness.hitRate });
  }

  forecast(horizon: number, shooter?: Shooter): ModelForecast {
    const [chosen, { path, velocity, outcomes, marks, repeats, confidence = 0 }] = this.choose(horizon);
    const score = this.elusiveness.hitRate;
    const escapes = shooter && !repeats ? this.waves?.outcomes(shooter.lineOfFire(), { path, score }) : undefined;
    const due = this.track.time + horizon;
    const describe = (): Candidate[] =>
      this.candidates(Math.max(0, due - this.track.time), chosen, path(horizon, vec3()));
    return {
      path,
      velocity,
      outcomes: escapes ?? outcomes,
      marks: escapes ? undefined : marks,
      isVote: !escapes || this.waves?.hedges,
      repeats,
      isPicked: true,
      confidence: repeats ? confidence : this.board.confidence,
      // Only an overlay reads these, so only it pays for them.
      get candidates() {
        return describe();
      },
    };
  }

  private choose(horizon: number): [member: number, forecast: ModelForecast] {
    // Scores from before a target began to repeat itself say nothing of how well its laps can now be foreseen.
    const lap = this.trustsLap() && this.learner.lap(horizon);
    if (lap) return [LEARNED, lap];
    for (const member of this.ranking.order) {
      const forecast =
        (member === this.ranking.usual && freeFall(this.track)) || this.members[member].forecast(horizon);
      if (forecast) return [member, forecast];
    }
    throw new Error("The ranking ends with the default, which always has a forecast.");
  }

  /** A lap may be too rough for a small target. It has the benefit of the doubt until its shots land. */
  private trustsLap(): boolean {
    const score = this.learner.lapScore() ?? 1;
    return this.isResting || this.board.scores.every((other) => (other ?? 0) <= score + LAP_ALLOWANCE);
  }

  private judge({ merits, real }: Landing): void {
    for (const ranking of [this.ranking, this.kindRanking]) ranking.add(merits, real ? 1 : TIMED_WEIGHT);
    if (real) this.elusiveness.add(real.hit);
  }

  private candidates(horizon: number, chosen: number, aimedAt: Vec3): Candidate[] {
    const { names, board, learner, isResting } = this;
    return this.members.flatMap((member, index) => {
      if (isResting && (index === FITTED || index === ROUTE)) return [];
      const point = index === chosen ? aimedAt : member.forecast(horizon)?.path(horizon, vec3());
      const score = isResting && member === learner ? learner.lapScore() : board.scores[index];
      return point ? [{ predictor: names[index], point, score, chosen: index === chosen }] : [];
    });
  }
}
