import { type Quat, quat } from "../../math/quat.ts";
import { createRandom } from "../../math/random.ts";
import { type Shape, sphere } from "../../math/shape.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { Experience } from "../../tracking/experience.ts";
import { isUsable } from "../../tracking/input.ts";
import { Sensor } from "../../tracking/sensor.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { IncomingDamage } from "./incoming-damage.ts";

/** What several gunners share: a tracker for each target, what earlier targets taught, and a record of the damage already on its way. */
export type Squad = {
  /** Moves the squad's clock on. Call it once a frame, before its gunners' `update`. */
  update(dt: number): void;
  /** How many targets and allies it remembers. */
  readonly tracked: number;
};

/** Seconds for which a unit that is no longer listed is remembered, in case it was only hidden. */
const MEMORY = 3;

/** `noise` is in metres and m/s, and `delay` in seconds. */
export type SensorSettings = { noise: number; delay: number; seed: number };

const EXACT_SENSOR: SensorSettings = { noise: 0, delay: 0, seed: 1 };

/** One of a game's units, as it was last listed. */
export class Contact {
  readonly position: Vec3 = vec3();
  readonly rotation: Quat = quat();
  shape: Shape = sphere(1);
  health = Infinity;
  seenAt = -Infinity;
  /** One for each kind of sensor, by its noise and delay. The first gunner to use one gives it its seed. */
  private readonly trackers = new Map<string, Tracker>();

  constructor(
    readonly id: unknown,
    private readonly serial: number,
    private readonly experience: Map<string, Experience>,
  ) {}

  tracker({ noise, delay, seed }: SensorSettings = EXACT_SENSOR): Tracker {
    const key = `${noise} ${delay}`;
    const known = this.trackers.get(key);
    if (known) return known;
    const sensor =
      noise > 0 || delay > 0 ? new Sensor(noise, delay, createRandom(seed, "sensor", this.serial)) : undefined;
    if (!this.experience.has(key)) this.experience.set(key, new Experience());
    const tracker = new Tracker(this.shape, false, sensor, this.experience.get(key));
    this.trackers.set(key, tracker);
    return tracker;
  }
}

export class SquadState implements Squad {
  /** Seconds. */
  time = 0;
  /** Counts the calls of `update`. */
  frame = 0;
  /** Counts the gunners that have joined. */
  members = 0;
  readonly incoming = new IncomingDamage<Contact>();
  private readonly contacts = { enemy: new Map<unknown, Contact>(), ally: new Map<unknown, Contact>() };
  /** What earlier targets taught, for each kind of sensor. */
  private readonly experience = new Map<string, Experience>();
  private lastDt = 0;
  private met = 0;

  get tracked(): number {
    return this.contacts.enemy.size + this.contacts.ally.size;
  }

  update(dt: number): void {
    // A frame whose length is unknown has still passed, and most likely took as long as the last.
    if (isUsable(dt) && dt >= 0) this.lastDt = dt;
    for (const contacts of Object.values(this.contacts)) {
      for (const contact of contacts.values()) {
        if (this.time - contact.seenAt < MEMORY) continue;
        contacts.delete(contact.id);
        this.incoming.forget(contact);
      }
    }
    this.time += this.lastDt;
    this.frame++;
  }

  contact(side: "enemy" | "ally", id: unknown): Contact {
    const contact = this.contacts[side].get(id) ?? new Contact(id, ++this.met, this.experience);
    this.contacts[side].set(id, contact);
    contact.seenAt = this.time;
    return contact;
  }
}

export function createSquad(): Squad {
  return new SquadState();
}
