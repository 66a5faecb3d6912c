import { addScaled, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Ledger } from "../ledger.ts";
import type { Shooter } from "../line-of-fire.ts";
import type { Track } from "../track.ts";
import type { Forecast, Path } from "./predictor.ts";

/** What speaks for a forecast: that the target is retracing an earlier lap, or that it was picked from several by score. */
export type ForecastBasis = { repeats?: boolean; isPicked?: boolean };

/** Its path is by seconds after the track's time. */
export type ModelForecast = Forecast &
  ForecastBasis & {
    /** The game has given it. Its path is by seconds from now, and is good only in this frame. */
    isKnown?: boolean;
    /** Its outcomes' weights are only votes, and say little of the chance of a hit. */
    isVote?: boolean;
  };

/** A built-in predictor of one target. Unlike a user's module, it works in seconds and at any rate. */
export interface Model {
  /** Whether its forecast stands even when the game gives the target's acceleration. */
  readonly ignoresPull?: boolean;
  /** Whether it takes the target to be holding its course, and so must be told as soon as that ends. */
  readonly isCoasting?: boolean;
  /** Called after each update of the track. */
  observe?(): void;
  /** When `observe` next has something to do, if the target holds its course. Without this, it never has. */
  nextDue?(): number;
  /** Called when a gunner is about to aim by a forecast for this many seconds ahead. */
  asked?(horizon: number, shooter?: Shooter): void;
  /** Called when a gunner has fired by it, with the shell's velocity on arrival. */
  fired?(arrival: Vec3, shooter?: Shooter): void;
  /** It must have no effect on later forecasts, since an overlay calls it too. */
  forecast(horizon: number, shooter?: Shooter): ModelForecast;
}

export type ModelFactory = (track: Track, priors: Priors, ledger: Ledger) => Model;

/** A forecast with its path, and each outcome's, changed alike. */
export function withPaths(forecast: ModelForecast, change: (path: Path) => Path): ModelForecast {
  const outcomes = forecast.outcomes?.map(({ path, weight }) => ({ path: change(path), weight }));
  return { ...forecast, path: change(forecast.path), outcomes };
}

/** A forecast with a steady error of `drift` m/s added. */
export function drifting(forecast: ModelForecast, { x, y, z }: Vec3): ModelForecast {
  const drift = vec3(x, y, z);
  return {
    ...withPaths(forecast, (path) => (time, out) => addScaled(out, path(time, out), drift, time)),
    velocity: forecast.velocity && addScaled(vec3(), forecast.velocity, drift, 1),
  };
}
