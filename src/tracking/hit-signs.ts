import { log } from "../math/elementary.ts";
import { copy, distance, length, lerp, scale, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import { errorOf } from "./judging.ts";
import type { ForecastBasis } from "./predictors/model.ts";
import { extrapolate } from "./predictors/turn.ts";
import type { Prior } from "./regression.ts";
import { Silhouette } from "./silhouette.ts";
import type { Track } from "./track.ts";

/** The forecast point that a shot is aimed at, and when it gets there. `arrival` is the shell's velocity then. A shot among
 * outcomes has `caught`, the fraction of their weight that it takes. */
export type AimedShot = ForecastBasis & { point: Vec3; due: number; arrival?: Vec3; caught?: number };

/** A shot by a gun, whose shell has a velocity on arrival. */
export type ShellShot = AimedShot & { arrival: Vec3 };

/** What each sign adds to the log odds of a hit. docs/gunnery.md says what these were fitted on. */
export const SIGN_PRIORS: Prior[] = [
  [-0.8, 0.3],
  [0.25, 0], // The forecast was the best of several,
  [1, 0], // from exact readings, which count for most while few shots have landed.
  [0, 0.3], // The shell is real, and so may be dodged.
  [2.8, 0.4], // The target is on a lap. If not:
  [0.73, 0.3], // it is hit if it keeps up its manoeuvre;
  [0.62, 0.3], // it is hit if it holds its course;
  [-0.1, 0.3], // how far it goes;
  [1.2, 0], // those two again, while few shots have landed;
  [-0.34, 0],
  [-0.49, 0.3], // how much its velocity has just changed;
  [0.85, 0.3], // and how much that usually does.
  [-0.81, 0.3], // How far the last forecasts were out.
  [0.5, 0.3], // The log odds of recent hits.
  [-0.4, 0.5], // In place of all those, for a shot among outcomes whose chances are known:
  [0.55, 0.25], // the log odds of what it catches.
];

/** Seconds over which the target's usual velocity is averaged, and its usual departure from that. */
const VELOCITY_SECONDS = 0.7;
const UNREST_SECONDS = 3;
/** Shots that the last error and the hit rate remember. */
const MEMORY = { error: 2, hits: 40 };

const X = /* @__PURE__ */ vec3(1, 0, 0);
const Z = /* @__PURE__ */ vec3(0, 0, 1);
const silhouette = /* @__PURE__ */ new Silhouette();
const offset = /* @__PURE__ */ vec3();

// These take a distance in the target's sizes.
const logSize = (size: number): number => log(0.3 + Math.min(size, 100));
const isWithin = (size: number): number => (size < 100 ? 1 / (1 + size * size * size * size) : 0);
const logOdds = (chance: number): number => log((chance + 0.02) / (1.02 - chance));
/** How an error grows with the horizon: faster than a wrong velocity's, and slower than a wrong acceleration's. */
const growth = (horizon: number): number => horizon * Math.sqrt(horizon);

/** How shots have turned out. `lastError` is in metres, for a horizon of a second. */
export type ShotHistory = { landed: number; lastError: number; hitRate: number };

/** Takes in a shot whose time the track has just passed. */
export function addShot(
  record: ShotHistory,
  track: Track,
  { point, due }: AimedShot,
  horizon: number,
  hit: boolean,
): void {
  const error = length(errorOf(track, point, due, offset)) / growth(horizon);
  const landed = ++record.landed;
  if (error < Infinity) record.lastError += (error - record.lastError) / Math.min(landed, MEMORY.error);
  record.hitRate += (Number(hit) - record.hitRate) / Math.min(landed + 1, MEMORY.hits);
}

/** What can be seen, before a shot, of whether it will hit: how the target is moving, and how forecasts of it have done. */
export class HitSigns {
  private observedAt = -Infinity;
  private readonly usualVelocity = vec3();
  /** m/s. */
  private unrest = 0;
  /** Shots at a target that stands still say little about those at one on the move, so each has its own record. */
  private readonly records = [0, 1].map((): ShotHistory => ({ landed: 0, lastError: 0, hitRate: 0.5 }));

  observe({ time, velocity }: Track): void {
    const dt = time - this.observedAt;
    this.observedAt = time;
    if (dt === Infinity) copy(this.usualVelocity, velocity);
    // The nanometre keeps it from decaying into subnormal numbers, which are slow.
    this.unrest += (distance(this.usualVelocity, velocity) + 1e-9 - this.unrest) / (1 + UNREST_SECONDS / dt);
    lerp(this.usualVelocity, this.usualVelocity, velocity, 1 / (1 + VELOCITY_SECONDS / dt));
  }

  /** The record that a shot fired now belongs to. */
  recordFor({ velocity, shape }: Track, horizon: number): ShotHistory {
    return this.records[Number(length(velocity) * horizon > shape.radius)];
  }

  /** In the order of `SIGN_PRIORS`. */
  read(track: Track, { point, due, arrival, repeats, isPicked, caught }: AimedShot, isReal: boolean): number[] {
    if (caught !== undefined) return [...Array(SIGN_PRIORS.length - 2).fill(0), 1, logOdds(caught)];
    const horizon = Math.max(0, due - track.time);
    silhouette.of(track, arrival);
    const sizeOf = (error: Vec3): number => {
      if (track.grounded) error.y = 0;
      return silhouette.measure(error);
    };
    const perMetre = (silhouette.measure(X) + silhouette.measure(Z)) / 2;
    const { landed, lastError, hitRate } = this.recordFor(track, horizon);
    const known = landed / (landed + 2);
    const free = repeats ? 0 : 1;
    const untried = 6 / (landed + 6);
    const holds = free && isWithin(sizeOf(errorOf(track, point, due, offset)));
    const travel = free && logSize(sizeOf(scale(offset, track.velocity, horizon)));
    return [
      1,
      isPicked ? 1 : 0,
      isPicked && track.isExact ? 0.4 + untried : 0,
      Number(isReal),
      1 - free,
      free && isWithin(sizeOf(subtract(offset, point, extrapolate(track)(horizon, offset)))),
      holds,
      travel,
      untried * holds,
      untried * travel,
      free && logSize(sizeOf(subtract(offset, track.velocity, this.usualVelocity)) * horizon),
      free && logSize(this.unrest * horizon * perMetre),
      known * logSize(lastError * growth(horizon) * perMetre),
      known * logOdds(hitRate),
      0,
      0,
    ];
  }
}
