import { standing, unrotate } from "../../math/quat.ts";
import { entryIntoShape } from "../../math/shape.ts";
import { addScaled, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { SAME_TIME, type Track } from "../track.ts";
import type { Forecast } from "./predictor.ts";

/** Seconds between timed shots. An odd figure, so that they do not fall into step with a route or a reload. */
const SHOT_INTERVAL = 23 / 60;
/**
 * How much a timed shot counts beside one fired together with a real shell. A target that reacts to shells is in a
 * different state when the gun fires than at other times, and that is the state that matters.
 */
const TIMED_WEIGHT = 0.1;
/** Timed shots that are fired after each request for a forecast, so that they go on while a gunner sleeps. */
const SHOTS_PER_REQUEST = 2;
/** The score below which a target may be dodging, and how many real shots a score is then worth. */
const DOING_WELL = 0.6;
const TRIAL_SHOTS = 4;
/** What the hedge's score is then multiplied by. */
const HEDGE_BONUS = 1.3;
/** A shell's size, as a fraction of its target's. */
const SHELL_FRACTION = 0.04;

const UP = /* @__PURE__ */ vec3(0, 1, 0);

/**
 * Whether a shell that passes `point` at time `due` meets the target, whose track has just passed that time. With its
 * `arrival` velocity, a flat shot forgives an error in range and a lob does not. Without, the point must be inside.
 */
export function wouldHit(track: Track, point: Vec3, due: number, arrival: Vec3 | undefined): boolean {
  const { position, velocity, heading, shape } = track;
  const rotation = standing(heading, UP);
  const offset = subtract(vec3(), point, position);
  addScaled(offset, offset, velocity, track.time - due);
  if (track.grounded) offset.y = 0;
  unrotate(offset, rotation, offset);
  const closing = arrival ? unrotate(vec3(), rotation, subtract(vec3(), arrival, velocity)) : vec3();
  const from = addScaled(vec3(), offset, closing, -0.5);
  return entryIntoShape(from, addScaled(offset, offset, closing, 0.5), shape, SHELL_FRACTION * shape.radius) >= 0;
}

type Volley = { due: number; weight: number; used: number; points: (Vec3 | undefined)[] };

/**
 * Scores several predictors by virtual shots. Each real shot also fires one virtual shot per predictor. Between real
 * shots, extra virtual shots are fired on a timer and count a tenth as much.
 */
export class Scoreboard {
  /** Each entrant's recent fraction of hits, or null if none of its shots has landed. */
  readonly scores: (number | null)[];
  /** Seconds that virtual shots fly: as long as the real one last asked about. */
  private horizon = 0;
  private timedShotsLeft = 0;
  private nextTimedShot: number;
  private nextArrival = Infinity;
  /** The velocity of the last real shell on arrival. */
  private arrival: Vec3 | undefined;
  private readonly landed: number[];
  /** By entrant: the real shots that were aimed by it, and the fraction of those that hit. */
  private readonly inUse: { shots: number; score: number }[];
  private inFlight: Volley[] = [];

  /** `memory` is how many shots a score remembers. An entrant with nothing to say gives no forecast. */
  constructor(
    private readonly track: Track,
    entrants: number,
    private readonly memory: number,
    private readonly forecasts: (horizon: number) => (Forecast | undefined)[],
  ) {
    this.scores = Array(entrants).fill(null);
    this.landed = Array(entrants).fill(0);
    this.inUse = this.landed.map(() => ({ shots: 0, score: 0 }));
    this.nextTimedShot = track.time + SHOT_INTERVAL;
  }

  asked(horizon: number): void {
    this.horizon = horizon;
    if (this.timedShotsLeft === 0) this.scheduleTimedShot();
    this.timedShotsLeft = SHOTS_PER_REQUEST;
  }

  /** When `observe` next has something to do. */
  get nextDue(): number {
    return Math.min(this.nextArrival, this.timedShotsLeft > 0 ? this.nextTimedShot : Infinity);
  }

  observe(): void {
    const now = this.track.time + SAME_TIME;
    if (now >= this.nextArrival) {
      for (const volley of this.inFlight) if (volley.due <= now) this.judge(volley);
      this.inFlight = this.inFlight.filter(({ due }) => due > now);
      this.nextArrival = this.inFlight.reduce((soonest, { due }) => Math.min(soonest, due), Infinity);
    }
    if (this.timedShotsLeft === 0 || now < this.nextTimedShot) return;
    this.timedShotsLeft--;
    this.scheduleTimedShot();
    this.fire(TIMED_WEIGHT);
  }

  /** The best score, marked down while few shots stand behind it. */
  get confidence(): number {
    return Math.max(
      ...this.scores.map((score, entrant) => ((score ?? 0) * this.landed[entrant]) / (this.landed[entrant] + 1)),
    );
  }

  /**
   * The last entrant whose score is within `margin` of the best. A target that dodges reacts only to the entrant in use,
   * which makes all the others look better than they are. The first entrant is a hedge against dodging. When it is in
   * the running and none does well, it gets the benefit of the doubt, and each other is marked down to its record in use.
   */
  leader(margin: number): number {
    let scores = this.scores.map((score) => score ?? 0);
    const best = Math.max(...scores);
    const fired = this.inUse.reduce((sum, { shots }) => sum + shots, 0);
    // Until it has been shot at, a target has had nothing to dodge.
    if (fired < 2 * TRIAL_SHOTS) scores[0] = 0;
    else if (best < DOING_WELL && scores[0] > best / 3)
      scores = scores.map((virtual, entrant) => {
        const { shots, score } = this.inUse[entrant];
        const inUse = (shots * score + TRIAL_SHOTS * virtual) / (shots + TRIAL_SHOTS);
        return entrant === 0 ? virtual * HEDGE_BONUS : Math.min(virtual, inUse);
      });
    const top = Math.max(...scores);
    return scores.findLastIndex((score) => score >= top - margin);
  }

  /** `used` is the entrant that the real shell was aimed by, if it was any one. */
  fired(arrival: Vec3, used = -1): void {
    this.arrival = arrival;
    this.fire(1, used);
  }

  private scheduleTimedShot(): void {
    const missed = Math.floor((this.track.time + SAME_TIME - this.nextTimedShot) / SHOT_INTERVAL);
    this.nextTimedShot += (missed + 1) * SHOT_INTERVAL;
  }

  private fire(weight: number, used = -1): void {
    const { horizon } = this;
    if (horizon === 0) return;
    const due = this.track.time + horizon;
    this.inFlight.push({
      due,
      weight,
      used,
      points: this.forecasts(horizon).map((each) => each?.path(horizon, vec3())),
    });
    this.nextArrival = Math.min(this.nextArrival, due);
  }

  private judge({ points, due, weight, used }: Volley): void {
    for (const [entrant, point] of points.entries()) {
      if (!point) continue;
      const hit = wouldHit(this.track, point, due, this.arrival);
      const score = this.scores[entrant] ?? 0;
      this.landed[entrant] = Math.min(this.landed[entrant] + weight, this.memory);
      this.scores[entrant] = score + ((Number(hit) - score) * weight) / this.landed[entrant];
      if (entrant !== used) continue;
      const record = this.inUse[entrant];
      record.shots = Math.min(record.shots + 1, this.memory);
      record.score += (Number(hit) - record.score) / record.shots;
    }
  }
}
