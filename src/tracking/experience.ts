import { log } from "../math/elementary.ts";
import type { Track } from "./track.ts";

/** What targets of one kind have taught, by topic. A topic is any object that its learner picks. */
export class Priors {
  private readonly topics = new Map<object, unknown>();

  about<Lesson>(topic: object, create: () => Lesson): Lesson {
    if (!this.topics.has(topic)) this.topics.set(topic, create());
    return this.topics.get(topic) as Lesson;
  }
}

/**
 * What a squad's trackers pass on to each other, so that a new target starts from what similar ones did.
 *
 * A tracker teaches its kind as it observes, so trackers must be fed in an order that does not depend on a game's lists.
 */
export class Experience {
  private readonly kinds = new Map<string, Priors>();

  /** Targets are of a kind if they are within the same doubling of size, and both on the ground or both free of it. */
  ofKind({ shape, grounded }: Track): Priors {
    const kind = `${grounded} ${Math.round(log(shape.radius) / Math.LN2)}`;
    const priors = this.kinds.get(kind) ?? new Priors();
    this.kinds.set(kind, priors);
    return priors;
  }
}
