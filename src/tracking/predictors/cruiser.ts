import { clamp, norm } from "../../math/scalar.ts";
import { distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Ledger } from "../ledger.ts";
import type { Shooter } from "../line-of-fire.ts";
import { SAME_TIME, type Track } from "../track.ts";
import { Auto, ROUTE, rankingOfKind } from "./auto.ts";
import { History } from "./history.ts";
import { findLap, replayLap } from "./lap.ts";
import type { Model, ModelFactory, ModelForecast } from "./model.ts";
import type { Ranking } from "./ranking.ts";
import { Recollection } from "./route.ts";
import { linear } from "./straight.ts";
import { Trails } from "./trails.ts";
import { extrapolate } from "./turn.ts";

/** m/s², and radians a second. With less than these, a target is holding its course. */
export const COASTING = { acceleration: 0.05, turnRate: 0.02 };
/** Seconds between the records of a coasting target: at the soonest, which is when a gunner asks, and at the latest. */
const RECORD_INTERVAL = { least: 3, most: 10 };
/** Seconds of manoeuvres that make a target restless, and the most that are counted. */
const UNREST = { restless: 10, most: 60 };
/** Seconds. A shorter straight is part of a manoeuvre, since few shells could be fired and land within it. */
const LEAST_STRAIGHT = 5;
/** The targets of a kind that are studied whatever they do, and the seconds without an ask after which one makes way. */
const SAMPLE = { targets: 64, seconds: 10 };
/** The fraction of its radius within which a target is where its lap says, and the m/s under which it stands still. */
const ON_LAP = 0.1;
const PARKED = 0.01;

const expected = /* @__PURE__ */ vec3();

/** `next` is the place that is next offered to another. */
type Sample = { members: Cruiser[]; next: number };

/**
 * `auto` for a target that is read exactly. Each of a few is studied in full, and so is any that keeps manoeuvring with no
 * lap. For the rest of a crowd it follows a lap, or else the present motion, with no virtual shots and no watching on a straight.
 */
export class Cruiser implements Model {
  isCoasting = false;
  private study: Auto | undefined;
  private isInSample = false;
  private readonly history: History;
  private readonly sample: Sample;
  private readonly kindRanking: Ranking;
  /** Seconds of manoeuvres less those of straights, up to when it was last seen in a manoeuvre. */
  private unrest = 0;
  private manoeuvredAt: number;
  private recordedAt: number;
  private askedAt = -Infinity;
  /** The newest sample when a lap was last looked for, and the one that it then matched. */
  private searchedAt = -1;
  private lap: number | undefined;

  constructor(
    private readonly track: Track,
    private readonly priors: Priors,
    private readonly ledger: Ledger,
    private readonly rivals: Record<string, ModelFactory>,
  ) {
    this.history = new History(track);
    this.sample = priors.about(Cruiser, (): Sample => ({ members: [], next: 0 }));
    this.kindRanking = rankingOfKind(track, priors, rivals);
    this.recordedAt = this.manoeuvredAt = track.time;
    if (this.joinSample()) this.startStudy();
  }

  observe(): void {
    const { track, study, isCoasting } = this;
    const { time, acceleration, turnRate, speed, climbAcceleration } = track;
    const holdsCourse =
      !track.slidingAt &&
      climbAcceleration === 0 &&
      Math.abs(turnRate) < COASTING.turnRate &&
      norm(acceleration, turnRate * speed) < COASTING.acceleration;
    if (isCoasting && holdsCourse && time + SAME_TIME < this.recordedAt + RECORD_INTERVAL.least) return;
    this.recordedAt = time;
    if (!holdsCourse) {
      const since = time - this.manoeuvredAt;
      this.unrest = clamp(this.unrest + (since < LEAST_STRAIGHT ? since : -since), 0, UNREST.most);
      this.manoeuvredAt = time;
    }
    if (study) study.observe();
    else this.history.record(isCoasting);
    this.isCoasting = holdsCourse && !study;
  }

  nextDue(): number {
    return this.isCoasting ? this.recordedAt + RECORD_INTERVAL.most : (this.study?.nextDue() ?? this.history.nextDue);
  }

  asked(horizon: number, shooter?: Shooter): void {
    const isInSample = this.joinSample();
    if (!isInSample && (this.study?.isResting || !this.isRestless)) this.study = undefined;
    if (!this.study) {
      this.followLap(horizon);
      if (isInSample || (this.isRestless && !this.lap)) this.startStudy();
    }
    this.study?.asked(horizon, shooter);
  }

  fired(arrival: Vec3, shooter?: Shooter): void {
    this.study?.fired(arrival, shooter);
  }

  forecast(horizon: number, shooter?: Shooter): ModelForecast {
    const { track, history, lap, study } = this;
    if (study) return study.forecast(horizon, shooter);
    if (lap) return { path: replayLap(history, lap + history.latest - this.searchedAt), repeats: true, isPicked: true };
    const route =
      this.kindRanking.order[0] === ROUTE &&
      new Recollection(track).forecast(Trails.ofKind(track, this.priors), horizon);
    if (route) return { path: route.path, isPicked: true };
    return this.isCoasting ? linear(track).forecast(horizon) : { path: extrapolate(track) };
  }

  private followLap(horizon: number): void {
    const { track, history, lap, searchedAt } = this;
    if (searchedAt === history.latest) {
      // It may have coasted on past the place where it turned on the last lap.
      if (!lap || distance(replayLap(history, lap)(0, expected), track.position) < ON_LAP * track.shape.radius) return;
      history.record(this.isCoasting);
    }
    // Every moment of a long stop is like this one, so to search them would be dear, and in vain.
    const isParked = this.isCoasting && Math.abs(track.speed) < PARKED;
    this.lap = isParked && !lap ? undefined : findLap(history, horizon, lap && Math.round(searchedAt - lap));
    this.searchedAt = history.latest;
  }

  private get isRestless(): boolean {
    const straight = this.track.time - this.manoeuvredAt;
    return this.unrest - (straight < LEAST_STRAIGHT ? 0 : straight) > (this.study ? 0 : UNREST.restless);
  }

  /** Keeps its place in the sample, or takes the one on offer if that is free. Says whether it has one. */
  private joinSample(): boolean {
    const { track, sample } = this;
    this.askedAt = track.time;
    if (this.isInSample) return true;
    const holder = sample.members[sample.next];
    if (!holder || holder.askedAt + SAMPLE.seconds < track.time) {
      if (holder) holder.isInSample = false;
      sample.members[sample.next] = this;
      this.isInSample = true;
    }
    sample.next = (sample.next + 1) % SAMPLE.targets;
    return this.isInSample;
  }

  private startStudy(): void {
    if (this.isCoasting) this.history.record(true);
    this.isCoasting = false;
    this.lap = undefined;
    this.study = new Auto(this.track, this.priors, this.ledger, this.rivals, this.history);
  }
}
