import { headingOf, quat } from "../math/quat.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Battlefield } from "./battlefield.ts";
import type { Predictor, PredictorFactory } from "./predictors/predictor.ts";
import { PREDICTORS, type PredictorChoice } from "./predictors/registry.ts";
import { createRandom, type Random } from "./random.ts";
import { HEADING_NOISE, type Reading, Track } from "./track.ts";

type Factories = Record<PredictorChoice, PredictorFactory>;

/** One tank as one sensor knows it, with the predictors that have been asked about it. */
export class Contact {
  readonly track: Track;
  private readonly predictors = new Map<PredictorChoice, Predictor>();
  private readonly learners: Predictor[] = [];
  /** Readings on their way, by tick. */
  private readonly inTransit: Reading[];
  private readonly random: Random | undefined;

  constructor(
    readonly tank: number,
    private readonly noise: number,
    delayTicks: number,
    seed: number,
    private readonly factories: Factories,
  ) {
    this.track = new Track(noise);
    this.inTransit = Array.from({ length: delayTicks + 1 }, () => ({
      tick: -1,
      position: vec3(),
      velocity: vec3(),
      heading: 0,
    }));
    this.random = noise > 0 ? createRandom(seed, "sensor", tank) : undefined;
  }

  predictor(name: PredictorChoice): Predictor {
    let predictor = this.predictors.get(name);
    if (!predictor) {
      predictor = this.factories[name](this.track);
      this.predictors.set(name, predictor);
      if (predictor.observe) this.learners.push(predictor);
    }
    return predictor;
  }

  observe({ tick, tanks }: Battlefield): void {
    const { inTransit, tank, random } = this;
    if (!tanks.isPresent(tank)) return;
    const reading = inTransit[tick % inTransit.length];
    reading.tick = tick;
    tanks.position(tank, reading.position);
    tanks.velocity(tank, reading.velocity);
    reading.heading = headingOf(tanks.rotation(tank, rotation));
    if (random) {
      blur(reading.position, this.noise, random);
      blur(reading.velocity, this.noise, random);
      reading.heading += random.normal() * this.noise * HEADING_NOISE;
    }
    const arrived = inTransit[(tick + 1) % inTransit.length];
    if (arrived.tick < 0) return;
    this.track.update(arrived);
    if (tanks.isAlive(tank)) for (const learner of this.learners) learner.observe?.();
  }
}

const rotation = quat();

/** Heights are left alone: tanks are on the ground. */
function blur(vector: Vec3, noise: number, random: Random): void {
  vector.x += random.normal() * noise;
  vector.z += random.normal() * noise;
}

/** Follows each tank from when it is first asked about. */
export type Sensor = (tank: number) => Contact;

/** Gunners whose sensors are alike share them, and so share all that is learned about a target. */
export class Sensors {
  private readonly byQuality = new Map<string, Sensor>();
  private readonly contacts: Contact[] = [];
  private readonly factories: Factories;

  constructor(
    private readonly field: Battlefield,
    private readonly seed: number,
    custom: PredictorFactory = () => {
      throw new Error('A gunner asks for the "custom" predictor, but none was supplied.');
    },
  ) {
    this.factories = { ...PREDICTORS, custom };
  }

  /** `noise` is in metres and m/s, `delay` in seconds. */
  withQuality(noise: number, delay: number): Sensor {
    const delayTicks = Math.round(delay * TICKS_PER_SECOND);
    const quality = `${noise} ${delayTicks}`;
    let sensor = this.byQuality.get(quality);
    if (!sensor) {
      const known = new Map<number, Contact>();
      sensor = (tank) => {
        let contact = known.get(tank);
        if (!contact) {
          contact = new Contact(tank, noise, delayTicks, this.seed, this.factories);
          contact.observe(this.field);
          known.set(tank, contact);
          this.contacts.push(contact);
        }
        return contact;
      };
      this.byQuality.set(quality, sensor);
    }
    return sensor;
  }

  observe(): void {
    for (const contact of this.contacts) contact.observe(this.field);
  }
}
