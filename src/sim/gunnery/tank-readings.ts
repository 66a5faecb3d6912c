import type { Readings, Sensors } from "../../gunner/squad/sensors.ts";
import { vec3 } from "../../math/vec3.ts";
import { HULL, TICK } from "../../protocol/rules.ts";
import type { Experience } from "../../tracking/experience.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import { COASTING } from "../../tracking/predictors/cruiser.ts";
import { Sampler } from "../../tracking/sampler.ts";
import type { Sensor } from "../../tracking/sensor.ts";
import type { Track } from "../../tracking/track.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { facingOf, positionOf, turnOf, velocityOf } from "../state/motion.ts";
import type { Units } from "../state/units.ts";
import { MODELS } from "./models.ts";
import type { GunneryState } from "./state.ts";
import { study } from "./study.ts";

const LEARNERS = ["learned", "auto"] as const;
const LEAST_JUMP = leastJump(TICK);

const observation = { time: 0.5, position: vec3(), velocity: vec3(), heading: 0.5 };

/** The tanks whose report is due: by the clock, for a jolt, or because they have stopped coasting. */
export function tanksToReport(units: Units, sensors: Sensors, time: number): number[] {
  const due: number[] = [];
  for (let tank = 0; tank < units.count; tank++) {
    const change = units.velocityChanges[tank];
    const hasChanged = sensors.isCoasting(tank)
      ? change > COASTING.acceleration * TICK || Math.abs(turnOf(units, tank)) > COASTING.turnRate * TICK
      : change > LEAST_JUMP && sensors.isFollowed(tank);
    if (hasChanged || sensors.isDue(tank, time)) due.push(tank);
  }
  return due;
}

/** What sensors read of the sim's tanks. The last two ticks give a turn rate and an acceleration, so those between are not needed. */
export class TankReadings implements Readings {
  /** For a unit that flies, and for one on the ground. */
  private readonly glancing = [false, true].map((grounded) => new Tracker(HULL, grounded));
  /** The trackers that have been shown a recording's earlier samples. */
  private readonly caughtUp = new WeakSet<Tracker>();

  constructor(private readonly arena: GunneryState) {}

  get time(): number {
    return this.arena.tick * TICK;
  }

  needsEveryFrame(tank: number): boolean {
    const { units } = this.arena;
    return units.hasRecordings && units.playbacks.has(tank);
  }

  glance(tank: number): Track {
    const { shapes, grounded } = this.arena.units;
    const glancing = this.glancing[grounded[tank]];
    glancing.forget(shapes[tank]);
    glancing.track.id = tank;
    this.show(glancing, tank, "before");
    this.show(glancing, tank, "now");
    return glancing.track;
  }

  feed(tracker: Tracker, tank: number, mayHaveMissed: boolean): void {
    const { tick, units } = this.arena;
    const playback = units.hasRecordings ? units.playbacks.get(tank) : undefined;
    if (playback) {
      // Of a recording, a tracker gets only the samples whose time has come, and must find the velocity for itself.
      const { sightings, fresh } = playback;
      for (const sighting of sightings.slice(this.caughtUp.has(tracker) ? sightings.length - fresh : 0))
        tracker.observe(sighting);
      this.caughtUp.add(tracker);
      return;
    }
    if (mayHaveMissed && tracker.track.time < (tick - 1.5) * TICK) {
      tracker.resume();
      this.show(tracker, tank, "before");
    }
    this.show(tracker, tank, "now");
  }

  createTracker(tank: number, sensor: Sensor | undefined, experience: Experience): Tracker {
    const { tick, units } = this.arena;
    const sampler = units.playbacks.has(tank) ? new Sampler() : undefined;
    const tracker = new Tracker(units.shapes[tank], units.grounded[tank] === 1, sensor, experience, sampler);
    tracker.track.id = tank;
    const past = units.settings[tank].player?.past;
    if (!past) return tracker;
    const learners = LEARNERS.filter((name) => units.settings.some(({ gunner }) => gunner?.predictor === name));
    const now = { time: tick * TICK, position: positionOf(units, tank, vec3()), heading: facingOf(units, tank) };
    study(
      tracker,
      learners.map((name) => MODELS[name]),
      past,
      now,
    );
    return tracker;
  }

  private show(tracker: Tracker, tank: number, when: "before" | "now"): void {
    const { tick, units } = this.arena;
    observation.time = (when === "now" ? tick : tick - 1) * TICK;
    positionOf(units, tank, observation.position, when);
    velocityOf(units, tank, observation.velocity, when);
    observation.heading = facingOf(units, tank, when);
    const seen = units.hasRecordings ? units.playbacks.get(tank)?.seen : undefined;
    if (seen) tracker.observe({ ...observation, ...seen });
    // A flyer need not go the way that it faces.
    else tracker.observe(units.grounded[tank] === 1 ? observation : { ...observation, heading: undefined });
  }
}
