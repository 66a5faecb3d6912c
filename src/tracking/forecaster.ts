import { type Experience, Priors } from "./experience.ts";
import { HitOdds, KindRecord } from "./hit-odds.ts";
import type { ShellShot } from "./hit-signs.ts";
import { wouldHit } from "./judging.ts";
import type { Ledger } from "./ledger.ts";
import type { Shooter } from "./line-of-fire.ts";
import type { Model, ModelFactory, ModelForecast } from "./predictors/model.ts";
import { thrown } from "./predictors/straight.ts";
import type { Track } from "./track.ts";

/** One predictor's view of one target, as a gunner uses it. A horizon is in seconds after the track's time. */
export interface Forecaster {
  readonly track: Track;
  /** How its forecasts have turned out. A path that is known needs no such record. */
  readonly odds: HitOdds | undefined;
  /** A forecast to aim by. */
  ask(horizon: number, shooter?: Shooter): ModelForecast;
  /** A forecast to look at. It changes no later one. */
  peek(horizon: number, shooter?: Shooter): ModelForecast;
  fired(shot: ShellShot, shooter?: Shooter): void;
  /** Says, once a shell has passed, whether it hit. A target that is not tracked has no such word. */
  watch?(shell: ShellShot, onPassing: (hit: boolean) => void): void;
}

/** Runs one model on one track, and keeps the record of the shots that were aimed by it. */
export class ModelRunner implements Forecaster {
  readonly odds: HitOdds;
  private readonly priors: Priors;
  private model: Model | undefined;

  constructor(
    readonly track: Track,
    readonly createModel: ModelFactory,
    private readonly ledger: Ledger,
    experience?: Experience,
  ) {
    this.priors = experience?.ofKind(track) ?? new Priors();
    this.odds = new HitOdds(
      track,
      ledger,
      this.priors.about(createModel, () => new KindRecord()),
    );
  }

  /** When `observe` next has something to do. */
  get nextDue(): number {
    return this.model?.nextDue?.() ?? Infinity;
  }

  get isCoasting(): boolean {
    return this.model?.isCoasting ?? false;
  }

  /** Called after each update of the track. */
  observe(): void {
    this.started().observe?.();
    this.odds.observe();
  }

  /** Has a learner score itself on forecasts for `horizon` seconds ahead. */
  practise(horizon: number, shooter?: Shooter): void {
    this.started().asked?.(horizon, shooter);
  }

  ask(horizon: number, shooter?: Shooter): ModelForecast {
    this.practise(horizon, shooter);
    return this.peek(horizon, shooter);
  }

  peek(horizon: number, shooter?: Shooter): ModelForecast {
    const { track } = this;
    const model = this.started();
    return track.pull && !model.ignoresPull ? thrown(track, track.pull) : model.forecast(horizon, shooter);
  }

  fired(shot: ShellShot, shooter?: Shooter): void {
    this.started().fired?.(shot.arrival, shooter);
    this.odds.add(shot, true);
  }

  watch({ point, due, arrival }: ShellShot, onPassing: (hit: boolean) => void): void {
    this.ledger.add({ due, needsObservation: true, land: () => onPassing(wouldHit(this.track, point, due, arrival)) });
  }

  /** A model is not made until there is something in the track for it to read. */
  private started(): Model {
    this.model ??= this.createModel(this.track, this.priors, this.ledger);
    return this.model;
  }
}
