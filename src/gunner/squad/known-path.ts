import { reject } from "../../ballistics/validate.ts";
import { atan2 } from "../../math/elementary.ts";
import { type Vec3, ZERO } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import { readUsable } from "../../tracking/input.ts";
import type { ModelForecast } from "../../tracking/predictors/model.ts";
import { Track } from "../../tracking/track.ts";
import type { Tracked } from "../battlefield.ts";
import * as Row from "./row.ts";
import type { Units } from "./units.ts";

const NO_JOLTS: Tracked["jolts"] = { state: "steady", slide: ZERO };

/** Stands for both the tracker and the predictor of a target whose `path` the game gives. */
export class KnownPath implements Tracked, Forecaster {
  readonly odds = undefined;
  readonly isSteady = true;
  readonly isInDoubt = false;
  readonly jolts: Tracked["jolts"] = NO_JOLTS;
  /** The game may change the path at any time, so no earlier forecast holds. */
  readonly joltTime: number = Infinity;
  private readonly motion: Track;
  private readonly forecast: ModelForecast;
  /** Seconds: the latest frame in which the path gave a number that is not finite. */
  private spoiledAt = Number.NaN;

  constructor(
    private readonly units: Units,
    private readonly unit: number,
  ) {
    this.motion = new Track(units.shapes[unit], false);
    this.forecast = { path: (seconds, out) => this.placeAfter(seconds, out), isKnown: true };
  }

  get hasVelocity(): boolean {
    return this.spoiledAt !== this.units.at(this.unit, Row.TIME);
  }

  get track(): Track {
    const { motion, units, unit } = this;
    const time = units.at(unit, Row.TIME);
    if (motion.time === time) return motion;
    motion.time = time;
    motion.shape = units.shapes[unit];
    units.vector(unit, Row.POSITION, motion.position);
    const { x, z } = units.vector(unit, Row.VELOCITY, motion.velocity);
    if (!motion.shape.isSphere) motion.heading = atan2(x, z);
    return motion;
  }

  placeAfter(seconds: number, out: Vec3): Vec3 {
    const { units, unit } = this;
    const state = units.stateOf(unit);
    if (typeof state.path !== "function") reject("A target's path", "a function of seconds", state.path);
    // A 2D path fills only x and y.
    out.z = 0;
    if (readUsable(out, state.path(seconds, out), "What a target's path returns")) return units.space.pointIn(out);
    this.spoiledAt = units.at(unit, Row.TIME);
    return units.vector(unit, Row.POSITION, out);
  }

  ask(): ModelForecast {
    return this.forecast;
  }

  peek(): ModelForecast {
    return this.forecast;
  }

  fired(): void {}
}
