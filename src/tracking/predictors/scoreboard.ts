import { entryIntoBox } from "../../math/box.ts";
import { standing, unrotate } from "../../math/quat.ts";
import { addScaled, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL_HALF, SHELL, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { Beat } from "./paced.ts";
import type { Forecast, Sighting } from "./predictor.ts";

/** Ticks between timed shots: a prime, so that they do not fall into step with a route or a reload. */
const SHOT_INTERVAL = 23;
/**
 * How much a timed shot counts beside one fired together with a real shell. A target that reacts to shells is in a
 * different state when the gun fires than at other times, and that is the state that matters.
 */
const TIMED_WEIGHT = 0.1;

const UP = vec3(0, 1, 0);
const REACH = vec3(HULL_HALF.x + SHELL.radius, HULL_HALF.y + SHELL.radius, HULL_HALF.z + SHELL.radius);

type Volley = { due: number; weight: number; points: (Vec3 | undefined)[] };

/** Fires imaginary shots by several forecasts at once, and keeps each one's recent fraction of hits. */
export class Scoreboard {
  /** 0 to 1, or null for an entrant none of whose shots has landed. */
  readonly scores: (number | null)[];
  /** Seconds that the imaginary shots fly: as long as the real one last asked about. */
  private horizon = 0;
  /** Timed shots are fired only while somebody asks. */
  private wasAsked = false;
  private readonly beat: Beat;
  private nextDue = Infinity;
  /** Their velocity on arrival: that of the last real one. A flat shot forgives an error in range, and a lob does not. */
  private arrival = vec3(0, -50, 0);
  private readonly landed: number[];
  private inFlight: Volley[] = [];

  /** `memory` is how many shots a score remembers. An entrant with nothing to say gives no forecast. */
  constructor(
    private readonly sighting: Sighting,
    entrants: number,
    private readonly memory: number,
    private readonly forecasts: (horizon: number) => (Forecast | undefined)[],
  ) {
    this.scores = Array(entrants).fill(null);
    this.landed = Array(entrants).fill(0);
    this.beat = new Beat(SHOT_INTERVAL, sighting.tick);
  }

  /** Notes that a forecast was wanted, for this many seconds ahead. */
  asked(horizon: number): void {
    this.horizon = horizon;
    this.wasAsked = true;
  }

  /** When `observe` next has something to do. */
  get wakeTick(): number {
    return Math.min(this.nextDue, this.wasAsked ? this.beat.nextAfter(this.sighting.tick) : Infinity);
  }

  observe(): void {
    const { tick } = this.sighting;
    if (tick >= this.nextDue) {
      for (const volley of this.inFlight) if (volley.due <= tick) this.judge(volley);
      this.inFlight = this.inFlight.filter((volley) => volley.due > tick);
      this.nextDue = Math.min(...this.inFlight.map(({ due }) => due));
    }
    if (!this.wasAsked || this.beat.ticksSince(tick) > 0) return;
    this.wasAsked = false;
    this.fire(TIMED_WEIGHT);
  }

  /** The best score, marked down while few shots stand behind it. */
  get confidence(): number {
    return Math.max(
      ...this.scores.map((score, entrant) => ((score ?? 0) * this.landed[entrant]) / (this.landed[entrant] + 1)),
    );
  }

  fireBeside(arrival: Vec3): void {
    this.arrival = arrival;
    this.fire(1);
  }

  private fire(weight: number): void {
    if (this.horizon === 0) return;
    const ticks = Math.ceil(this.horizon * TICKS_PER_SECOND);
    const points = this.forecasts(this.horizon).map((forecast) => forecast?.path(ticks * TICK, vec3()));
    this.inFlight.push({ due: this.sighting.tick + ticks, weight, points });
    this.nextDue = Math.min(this.nextDue, this.sighting.tick + ticks);
  }

  private judge({ points, weight }: Volley): void {
    const { position, velocity, heading } = this.sighting;
    const hull = standing(heading, UP);
    const course = unrotate(vec3(), hull, subtract(vec3(), this.arrival, velocity));
    for (const [entrant, point] of points.entries()) {
      if (!point) continue;
      const at = unrotate(vec3(), hull, vec3(point.x - position.x, 0, point.z - position.z));
      const hit = entryIntoBox(addScaled(vec3(), at, course, -0.5), addScaled(vec3(), at, course, 0.5), REACH) >= 0;
      const score = this.scores[entrant] ?? 0;
      this.landed[entrant] = Math.min(this.landed[entrant] + weight, this.memory);
      this.scores[entrant] = score + ((Number(hit) - score) * weight) / this.landed[entrant];
    }
  }
}
