import { sphere } from "../../math/shape.ts";
import { addScaled, copy, lerp, vec3 } from "../../math/vec3.ts";
import type { Experience } from "../../tracking/experience.ts";
import { Sampler } from "../../tracking/sampler.ts";
import type { Observation, Sensor } from "../../tracking/sensor.ts";
import { SAME_TIME, type Track } from "../../tracking/track.ts";
import { Tracker } from "../../tracking/tracker.ts";
import * as Flag from "./flag.ts";
import * as Row from "./row.ts";
import type { Readings } from "./sensors.ts";
import type { Units } from "./units.ts";

/** Up to this many of a side are all followed, in every frame. More are a crowd, which is tracked only as needed. */
export const FEW = 64;

const observation: Observation = { time: 0.5, position: /* @__PURE__ */ vec3(), velocity: undefined };
const position = /* @__PURE__ */ vec3();
const velocity = /* @__PURE__ */ vec3();
const earlier = /* @__PURE__ */ vec3();
const estimate = /* @__PURE__ */ vec3();

/** What sensors read of a game's lists. A unit that moves smoothly shows its whole motion in its last three places. */
export class ListReadings implements Readings {
  time = 0;
  private readonly glancing = new Tracker(sphere(1), false);

  constructor(private readonly units: Units) {}

  isFew(unit: number): boolean {
    const { units } = this;
    return (units.has(unit, Flag.ENEMY) ? units.enemies : units.allies).units.size <= FEW;
  }

  needsEveryFrame(unit: number): boolean {
    return this.isFew(unit) || this.units.isRough(unit);
  }

  createTracker(unit: number, sensor: Sensor | undefined, experience: Experience): Tracker {
    const { units } = this;
    const tracker = new Tracker(
      units.shapes[unit],
      units.space.isFlat,
      sensor,
      experience,
      new Sampler(),
      units.scaleOf(unit),
    );
    tracker.track.id = this.units.ids[unit];
    return tracker;
  }

  feed(tracker: Tracker, unit: number, mayHaveMissed: boolean): void {
    // A tracker that is shown every frame sees a jump for itself.
    if (this.units.has(unit, Flag.JUMPED) && !this.needsEveryFrame(unit)) tracker.jump();
    // An imperfect sensor sees only what the game gives.
    this.show(tracker, unit, mayHaveMissed, mayHaveMissed && !this.needsEveryFrame(unit));
  }

  glance(unit: number): Track {
    this.glancing.forget(this.units.shapes[unit]);
    this.glancing.track.id = this.units.ids[unit];
    this.show(this.glancing, unit, true, true);
    return this.glancing.track;
  }

  /** Going back a frame makes up for those that a tracker has missed. */
  private show(tracker: Tracker, unit: number, mayHaveMissed: boolean, isSmooth: boolean): void {
    const { units } = this;
    const age = units.pastAt(unit, Row.AGE);
    const time = units.at(unit, Row.TIME) - age;
    const step = units.pastAt(unit, Row.STEP);
    const isGiven = units.has(unit, Flag.HAS_VELOCITY);
    const hasVelocity = isGiven || (isSmooth && step > 0);
    units.vector(unit, Row.POSITION, position);
    units.vector(unit, Row.VELOCITY, velocity);
    if (units.pastAt(unit, Row.STEP_BEFORE) > 0) units.vector(unit, Row.VELOCITY_BEFORE, earlier, units.past);
    else copy(earlier, velocity);
    // A mean over a step is the velocity at its middle, so it is carried on to the step's ends.
    const isMean = !(isGiven || units.has(unit, Flag.JOLTED));
    const toEnd = isMean && step > 0 ? step / (step + units.pastAt(unit, Row.STEP_BEFORE)) : 0;
    tracker.track.shape = units.shapes[unit];
    tracker.track.isInCrowd = !this.isFew(unit);
    observation.velocity = hasVelocity ? estimate : undefined;
    tracker.track.pull = units.has(unit, Flag.HAS_ACCELERATION) ? units.accelerations[unit] : undefined;
    const seenAt = tracker.sampler?.seenAt ?? tracker.track.time;
    const canGoBack = step > 0 && age === 0 && (isSmooth || !units.isRough(unit));
    if (mayHaveMissed && canGoBack && seenAt < time - step - SAME_TIME) {
      tracker.resume();
      observation.time = time - step;
      addScaled(observation.position, position, velocity, -step);
      lerp(estimate, velocity, earlier, isMean ? toEnd : 1);
      tracker.observe(observation);
    }
    observation.time = time;
    copy(observation.position, position);
    lerp(estimate, velocity, earlier, -toEnd);
    tracker.observe(observation);
  }
}
