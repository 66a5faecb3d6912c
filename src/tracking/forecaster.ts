import type { Vec3 } from "../math/vec3.ts";
import type { Model, ModelFactory, ModelForecast } from "./predictors/model.ts";
import { wouldHit } from "./predictors/scoreboard.ts";
import { SAME_TIME, type Track } from "./track.ts";

/** Real shots that the hit rate remembers. */
const MEMORY = 10;

/** A real shot: the forecast point that it was aimed at, when it gets there, and its velocity then. */
export type AimedShot = { point: Vec3; due: number; arrival: Vec3 };

/** One predictor's view of one target, as a gunner uses it. A horizon is in seconds after the track's time. */
export interface Forecaster {
  readonly track: Track;
  /** The recent fraction of real shots whose forecast came true. It starts as if one had. */
  readonly hitRate: number;
  /** A forecast to aim by. */
  ask(horizon: number): ModelForecast;
  /** A forecast to look at. It changes no later one. */
  peek(horizon: number): ModelForecast;
  fired(shot: AimedShot): void;
}

/** Runs one model on one track, and keeps the record of the real shots that were aimed by it. */
export class ModelRunner implements Forecaster {
  hitRate = 1;
  private judged = 1;
  private inFlight: AimedShot[] = [];
  private nextArrival = Infinity;
  private model: Model | undefined;

  constructor(
    readonly track: Track,
    readonly createModel: ModelFactory,
  ) {}

  /** When `observe` next has something to do. */
  get nextDue(): number {
    return Math.min(this.nextArrival, this.model?.nextDue?.() ?? Infinity);
  }

  /** Called after each update of the track. */
  observe(): void {
    const { track } = this;
    this.started().observe?.();
    if (track.time < this.nextArrival - SAME_TIME) return;
    this.nextArrival = Infinity;
    this.inFlight = this.inFlight.filter(({ point, due, arrival }) => {
      if (due > track.time + SAME_TIME) {
        this.nextArrival = Math.min(this.nextArrival, due);
        return true;
      }
      this.judged = Math.min(this.judged + 1, MEMORY);
      this.hitRate += (Number(wouldHit(track, point, due, arrival)) - this.hitRate) / this.judged;
      return false;
    });
  }

  /** Has a learner score itself on forecasts for `horizon` seconds ahead. */
  practise(horizon: number): void {
    this.started().asked?.(horizon);
  }

  ask(horizon: number): ModelForecast {
    this.practise(horizon);
    return this.peek(horizon);
  }

  peek(horizon: number): ModelForecast {
    return this.started().forecast(horizon);
  }

  fired(shot: AimedShot): void {
    this.started().fired?.(shot.arrival);
    this.inFlight.push(shot);
    this.nextArrival = Math.min(this.nextArrival, shot.due);
  }

  /** A model is not made until there is something in the track for it to read. */
  private started(): Model {
    this.model ??= this.createModel(this.track);
    return this.model;
  }
}
