// Published as `deflection/predictor`: what is exported here is kept from release to release.
import type { Path } from "../../ballistics/options.ts";
import type { Vec3 } from "../../math/vec3.ts";

export type { Path, Vec3 };

/** Where one predictor expects the target when the shell arrives. */
export type Candidate = {
  predictor: string;
  point: Vec3;
  /** The recent fraction of its virtual shots that hit, 0 to 1; null until one has landed. */
  score: number | null;
  chosen: boolean;
};

/** One possible outcome that a predictor weighed; `weight` is 0 to 1, relative to the heaviest. */
export type Mark = { point: Vec3; weight: number };

/** One way that a target may go. Weights are 0 or more, and only their ratios count. */
export type Outcome = { path: Path; weight: number };

/** A target's motion as last seen. The same object is updated every tick. */
export interface Sighting {
  /** The `id` that your game gave the target. In the sim it is the tank's index, or a higher number for a shell. */
  readonly id: unknown;
  /** When it was seen, in sixtieths of a second, which a sensor's delay puts in the past. */
  readonly tick: number;
  readonly position: Readonly<Vec3>;
  readonly velocity: Readonly<Vec3>;
  /** Radians: 0 is +z and π/2 is +x. It is not wrapped, so two headings differ by the turning between them. */
  readonly heading: number;
  /** Radians a second. */
  readonly turnRate: number;
  /** m/s along the heading; negative in reverse. */
  readonly speed: number;
  /** m/s² along the heading. */
  readonly acceleration: number;
  /** m/s: the fastest that it has been seen to go. */
  readonly topSpeed: number;
}

/** It must not change afterwards, since a gunner aims by it for several ticks. */
export type Forecast = {
  /** The target's centre, by seconds since the sighting. A gunner that knows the ground puts a grounded target on it. */
  path: Path;
  /** Given when the path is a straight line at this velocity, which lets a solver use its closed form. */
  velocity?: Vec3;
  /** If it is unsure: a gunner then aims where a shell catches most of their weight, and not by `path`. */
  outcomes?: Outcome[];
  /** For the overlay: named guesses, dots, and lines through points. */
  candidates?: Candidate[];
  marks?: Mark[];
  lines?: Vec3[][];
  /** 0 to 1: the fraction of such forecasts that have lately been right. */
  confidence?: number;
};

/** Predicts one target, for every gunner that shares the sensor. */
export interface Predictor {
  /** Called on each tick, after the sighting is updated. */
  observe?(): void;
  /** Called when a gunner has fired by this predictor's latest forecast, with the shell's velocity on arrival. */
  fired?(arrival: Vec3): void;
  /** `horizon` is about how many seconds after the sighting the shell will arrive. */
  forecast(horizon: number): Forecast;
}

export type PredictorFactory = (sighting: Sighting) => Predictor;

/** A file that `--predictor` and the sandbox's editor can run. */
export type PredictorModule = { apiVersion: 1; default: PredictorFactory };
