import { dot, type Vec3, vec3 } from "../../math/vec3.ts";
import { errorOf, wouldHit } from "../judging.ts";
import type { Ledger } from "../ledger.ts";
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

const error = /* @__PURE__ */ vec3();

/** How one volley of virtual shots turned out. */
export type Landing = {
  /** For each entrant that fired, 0 to 1: half for a hit, and half for being close, which tells good entrants apart sooner. */
  merits: (number | undefined)[];
  /** If a real shell was aimed by one of them: whether that one's shot hit. */
  real?: { hit: boolean };
};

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
  /** The velocity of the last real shell on arrival. */
  private arrival: Vec3 | undefined;
  private readonly landed: number[];

  /** `memory` is how many shots a score remembers. An entrant with nothing to say gives no forecast. */
  constructor(
    private readonly track: Track,
    private readonly ledger: Ledger,
    entrants: number,
    private readonly memory: number,
    private readonly forecasts: (horizon: number) => (Forecast | undefined)[],
    private readonly onLanding?: (landing: Landing) => void,
  ) {
    this.scores = Array(entrants).fill(null);
    this.landed = Array(entrants).fill(0);
    this.nextTimedShot = track.time + SHOT_INTERVAL;
  }

  asked(horizon: number): void {
    this.horizon = horizon;
    if (this.timedShotsLeft === 0) this.scheduleTimedShot();
    this.timedShotsLeft = SHOTS_PER_REQUEST;
  }

  /** When `observe` next has something to do. */
  get nextDue(): number {
    return this.timedShotsLeft > 0 ? this.nextTimedShot : Infinity;
  }

  observe(): void {
    if (this.timedShotsLeft === 0 || this.track.time + SAME_TIME < this.nextTimedShot) return;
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
    const points = this.forecasts(horizon).map((each) => each?.path(horizon, vec3()));
    this.ledger.add({ due, needsObservation: true, land: () => this.judge({ due, weight, used, points }) });
  }

  private judge({ points, due, weight, used }: Volley): void {
    const { track, scores, landed, onLanding } = this;
    let real: Landing["real"];
    const merits = points.map((point, entrant) => {
      if (!point) return undefined;
      const hit = wouldHit(track, point, due, this.arrival);
      const score = scores[entrant] ?? 0;
      if (entrant === used) real = { hit };
      landed[entrant] = Math.min(landed[entrant] + weight, this.memory);
      scores[entrant] = score + ((Number(hit) - score) * weight) / landed[entrant];
      errorOf(track, point, due, error);
      const closeness = 1 / (1 + (dot(error, error) / (track.shape.radius * track.shape.radius) || 0));
      return (Number(hit) + closeness) / 2;
    });
    onLanding?.({ merits, real });
  }
}
