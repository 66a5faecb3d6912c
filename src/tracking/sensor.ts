import type { Battlefield } from "../gunner/battlefield.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import { Feed } from "./feed.ts";
import { wakeTickOf } from "./predictors/paced.ts";
import type { Predictor, PredictorFactory } from "./predictors/predictor.ts";
import { PREDICTORS, type PredictorChoice } from "./predictors/registry.ts";
import { Survey } from "./survey.ts";
import { Track } from "./track.ts";

/** What all contacts share. `busy` lists those that have work of their own, and `wakeTicks` when each next has. */
type Post = {
  field: Battlefield;
  survey: Survey;
  factories: Record<PredictorChoice, PredictorFactory>;
  busy: Contact[];
  wakeTicks: number[];
};

/** One tank as one sensor knows it, with the predictors that have been asked about it. */
export class Contact {
  private readonly sighting = new Track();
  private readonly predictors: Partial<Record<PredictorChoice, Predictor>> = {};
  private readonly learners: Predictor[] = [];
  /** Its place among the busy, or −1. */
  private place = -1;

  /** Without a `feed` of noisy or late readings, it is filled in from the survey when it is asked about. */
  constructor(
    readonly tank: number,
    private readonly post: Post,
    private readonly feed: Feed | undefined,
  ) {
    if (!feed) return;
    this.wake();
    this.observe();
  }

  get track(): Track {
    if (!this.feed) this.post.survey.fill(this.sighting, this.tank);
    return this.sighting;
  }

  predictor(name: PredictorChoice): Predictor {
    const { track } = this;
    let predictor = this.predictors[name];
    if (!predictor) {
      predictor = this.post.factories[name](track);
      this.predictors[name] = predictor;
      if (predictor.observe) this.learners.push(predictor);
    }
    // Whatever is asked of a learner may give it more to look out for.
    if (predictor.observe) this.wake();
    return predictor;
  }

  private wake(): void {
    if (this.place < 0) this.place = this.post.busy.push(this) - 1;
    this.post.wakeTicks[this.place] = 0;
  }

  observe(): void {
    const { field } = this.post;
    if (!field.tanks.isPresent(this.tank)) return;
    this.feed?.read(field, this.tank, this.sighting);
    if (this.track.tick >= 0 && field.tanks.isAlive(this.tank))
      for (const learner of this.learners) learner.observe?.();
    if (!this.feed) this.post.wakeTicks[this.place] = wakeTickOf(this.learners);
  }
}

/** Follows each tank from when it is first asked about. */
export type Sensor = (tank: number) => Contact;

/** Gunners whose sensors are alike share them, and so share all that is learned about a target. */
export class Sensors {
  private readonly byQuality = new Map<string, Sensor>();
  private readonly post: Post;

  constructor(
    field: Battlefield,
    private readonly seed: number,
    custom: PredictorFactory = () => {
      throw new Error('A gunner asks for the "custom" predictor, but none was supplied.');
    },
  ) {
    this.post = { field, survey: new Survey(field), factories: { ...PREDICTORS, custom }, busy: [], wakeTicks: [] };
  }

  /** `noise` is in metres and m/s, `delay` in seconds. */
  withQuality(noise: number, delay: number): Sensor {
    const delayTicks = Math.round(delay * TICKS_PER_SECOND);
    const quality = `${noise} ${delayTicks}`;
    let sensor = this.byQuality.get(quality);
    if (!sensor) {
      const known: (Contact | undefined)[] = [];
      const feedFor = (tank: number): Feed | undefined =>
        noise > 0 || delayTicks > 0 ? new Feed(noise, delayTicks, this.seed, tank) : undefined;
      sensor = (tank) => {
        known[tank] ??= new Contact(tank, this.post, feedFor(tank));
        return known[tank];
      };
      this.byQuality.set(quality, sensor);
    }
    return sensor;
  }

  observe(): void {
    const { field, survey, busy, wakeTicks } = this.post;
    survey.observe();
    for (let place = 0; place < busy.length; place++) if (field.tick >= wakeTicks[place]) busy[place].observe();
  }
}
