import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import { HULL, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { Experience } from "../../tracking/experience.ts";
import { leastJump } from "../../tracking/jolt-filter.ts";
import { PREDICTORS } from "../../tracking/predictors/registry.ts";
import { Sensor } from "../../tracking/sensor.ts";
import type { Track } from "../../tracking/track.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { facingOf, positionOf, velocityChangeOf, velocityOf } from "../state/motion.ts";
import { isAlive } from "../state/units.ts";
import type { GunneryState } from "./state.ts";
import { study } from "./study.ts";
import type { Visibility } from "./visibility.ts";

/** One kind of sensor's trackers. Gunners whose sensors are alike share them, and all that they learn. */
export type Trackers = {
  /** As it was last brought up to date. This changes nothing, for a tank that has been asked about before. */
  of(tank: number): Tracker;
  /** Brought up to this tick. */
  current(tank: number): Tracker;
};

const LEARNERS = ["learned", "auto"] as const;
const NEVER = 0x7fffffff;
const LEAST_JUMP = leastJump(TICK);

const observation = { time: 0.5, position: vec3(), velocity: vec3(), heading: 0.5 };

/**
 * Feeds the trackers. An exact sensor reports a tank only when a gunner asks, a predictor has something due, or the
 * tank is jolted. The last two ticks then give its turn rate and acceleration, so the ticks between are not needed.
 */
export class SensorSystem {
  readonly exact: Trackers;
  private readonly trackers: (Tracker | undefined)[];
  /** By tank: the tick of its last report, and that of its next. */
  private readonly reportedTicks: Int32Array;
  private readonly dueTicks: Int32Array;
  /** What the exact sensor's targets have taught. Each other kind of sensor has its own. */
  private readonly experience = new Experience();
  private readonly asked: number[] = [];
  private readonly byQuality = new Map<string, Trackers>();
  /** Those that are fed on every tick: an imperfect sensor's, and those of units that play a recording. */
  private readonly followed: { tank: number; tracker: Tracker }[] = [];
  /** For a unit that flies, and for one on the ground. */
  private readonly glancing = [false, true].map((grounded) => new Tracker(HULL, grounded));

  constructor(
    private readonly arena: GunneryState,
    private readonly visibility: Visibility | undefined,
  ) {
    const { streams } = arena.units;
    this.trackers = Array.from(streams, () => undefined);
    this.reportedTicks = new Int32Array(streams.length).fill(-2);
    this.dueTicks = new Int32Array(streams.length).fill(NEVER);
    const current = (tank: number): Tracker => {
      this.asked.push(tank);
      return this.report(tank);
    };
    this.exact = { of: (tank) => this.trackers[tank] ?? current(tank), current };
  }

  /** `noise` is in metres and m/s, `delay` in seconds. Such a sensor follows a tank from when it is first asked about. */
  withQuality(noise: number, delay: number): Trackers {
    const delayTicks = Math.round(delay * TICKS_PER_SECOND);
    if (noise === 0 && delayTicks === 0) return this.exact;
    const experience = new Experience();
    const known = new Map<number, Tracker>();
    const follow = (tank: number): Tracker => {
      const random = createRandom(this.arena.settings.seed, "sensor", this.arena.units.streams[tank]);
      const tracker = this.createTracker(tank, new Sensor(noise, delayTicks * TICK, random), experience);
      known.set(tank, tracker);
      return this.follow(tank, tracker);
    };
    const of = (tank: number): Tracker => known.get(tank) ?? follow(tank);
    const quality = `${noise} ${delayTicks}`;
    const trackers = this.byQuality.get(quality) ?? { of, current: of };
    this.byQuality.set(quality, trackers);
    return trackers;
  }

  /** A tank's present motion, from a tracker that is wiped for each call. It changes no other, and is good until the next. */
  glance(tank: number): Track {
    const { shapes, grounded } = this.arena.units;
    const glancing = this.glancing[grounded[tank]];
    glancing.forget(shapes[tank]);
    this.feed(glancing, tank, "before");
    this.feed(glancing, tank, "now");
    return glancing.track;
  }

  observe(): void {
    const { dueTicks, reportedTicks, asked } = this;
    const { tick, units } = this.arena;
    // What was asked of a predictor may have given it more to look out for.
    for (const tank of asked) this.schedule(tank);
    asked.length = 0;
    for (let tank = 0; tank < dueTicks.length; tank++) {
      const isDue = tick >= dueTicks[tank] || (reportedTicks[tank] >= 0 && velocityChangeOf(units, tank) > LEAST_JUMP);
      if (!(isDue && this.isInSight(tank))) continue;
      this.report(tank);
      this.schedule(tank);
    }
    for (const { tank, tracker } of this.followed) if (this.isInSight(tank)) this.feedNews(tracker, tank);
  }

  /** Nothing is learned of a tank while the fog hides it. */
  private isInSight(tank: number): boolean {
    return isAlive(this.arena.units, tank) && (this.visibility?.isSeenByAnEnemy(tank) ?? true);
  }

  private follow(tank: number, tracker: Tracker): Tracker {
    this.followed.push({ tank, tracker });
    this.feedNews(tracker, tank, true);
    return tracker;
  }

  /** Of a recording, a tracker gets only the samples whose time has come, and must find the velocity for itself. */
  private feedNews(tracker: Tracker, tank: number, isFirst = false): void {
    const playback = this.arena.units.playbacks.get(tank);
    if (!playback) {
      this.feed(tracker, tank, "now");
      return;
    }
    const { sightings, fresh } = playback;
    for (const sighting of sightings.slice(isFirst ? 0 : sightings.length - fresh)) tracker.observe(sighting);
  }

  private createTracker(tank: number, sensor?: Sensor, experience: Experience = this.experience): Tracker {
    const { tick, units } = this.arena;
    const tracker = new Tracker(units.shapes[tank], units.grounded[tank] === 1, sensor, experience);
    const past = units.settings[tank].player?.past;
    if (!past) return tracker;
    const learners = LEARNERS.filter((name) => units.settings.some(({ gunner }) => gunner?.predictor === name));
    const now = { time: tick * TICK, position: positionOf(units, tank, vec3()), heading: facingOf(units, tank) };
    study(
      tracker,
      learners.map((name) => PREDICTORS[name]),
      past,
      now,
    );
    return tracker;
  }

  private report(tank: number): Tracker {
    const { tick, units } = this.arena;
    if (units.hasRecordings && units.playbacks.has(tank)) {
      this.trackers[tank] ??= this.follow(tank, this.createTracker(tank));
      return this.trackers[tank];
    }
    const missed = tick - this.reportedTicks[tank] - 1;
    const tracker = this.trackers[tank] ?? this.createTracker(tank);
    if (missed < 0) return tracker;
    if (missed > 0) {
      tracker.resume();
      this.feed(tracker, tank, "before");
    }
    this.feed(tracker, tank, "now");
    this.trackers[tank] = tracker;
    this.reportedTicks[tank] = tick;
    return tracker;
  }

  private schedule(tank: number): void {
    const due = Math.ceil((this.trackers[tank] as Tracker).nextDue * TICKS_PER_SECOND - 1e-3);
    this.dueTicks[tank] = Math.max(0, Math.min(due, NEVER));
  }

  private feed(tracker: Tracker, tank: number, when: "before" | "now"): void {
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
