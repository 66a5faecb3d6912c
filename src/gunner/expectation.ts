import { positionAt } from "../ballistics/flight/trajectory.ts";
import type { Solution } from "../ballistics/shot.ts";
import { cos, sin } from "../math/elementary.ts";
import { clamp, TAU } from "../math/scalar.ts";
import { innerRadius, type Shape } from "../math/shape.ts";
import { addScaled, copy, distance, length, scale, set, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { Forecaster } from "../tracking/forecaster.ts";
import type { HitOdds } from "../tracking/hit-odds.ts";
import type { ShellShot } from "../tracking/hit-signs.ts";
import { drifting, type ModelForecast } from "../tracking/predictors/model.ts";
import { extrapolate } from "../tracking/predictors/turn.ts";
import type { Bounds } from "./battlefield.ts";
import type { GunnerContext } from "./context.ts";

const AXES = ["x", "y", "z"] as const;
/** Seconds over which a shell's velocity on arrival is measured. */
const LAST_MOMENT = 0.01;

const forecastPoint = /* @__PURE__ */ vec3();
const otherPoint = /* @__PURE__ */ vec3();

/** Where a gunner believes that one target will be: a forecast, put on the ground and kept within the field. */
export class Expectation<Unit> {
  forecast: ModelForecast | undefined;
  forecaster: Forecaster | undefined;
  /** The predictor's record against this target. */
  odds: HitOdds | undefined;
  /** Seconds: when the forecast was asked for, and the time that its path counts from. */
  madeAt = -Infinity;
  trackTime = 0;
  /** Metres by which the gunner is wrong on purpose, until it has ranged in. */
  readonly rangingError: Vec3 = vec3();
  private readonly start = vec3();
  /** Metres from the ground to a grounded target's centre; NaN for one that is not put on the ground. */
  private rideHeight = Number.NaN;

  constructor(
    private readonly context: GunnerContext<Unit>,
    readonly target: Unit,
  ) {}

  /** The target's centre, `time` seconds from now. */
  centreAt(time: number, out: Vec3): Vec3 {
    const { field } = this.context;
    this.confine(this.unconfined(time, out));
    if (field.ground && !Number.isNaN(this.rideHeight)) out.y = field.ground.groundAt(out.x, out.z) + this.rideHeight;
    return out;
  }

  drawRangingError(): void {
    const { tactics, random } = this.context;
    if (tactics.rangingError === 0) return;
    const bearing = random.between(0, TAU);
    set(this.rangingError, tactics.rangingError * sin(bearing), 0, tactics.rangingError * cos(bearing));
  }

  /** Takes a new forecast for a shell that flies `flight` seconds. One that is only `watched` affects no later one. */
  renew(forecaster: Forecaster, flight: number, watched = false): void {
    const { field, tactics } = this.context;
    const { track } = forecaster;
    const horizon = flight + field.time - track.time;
    const forecast = watched ? forecaster.peek(horizon) : forecaster.ask(horizon);
    this.forecaster = forecaster;
    this.odds ??= forecaster.odds;
    this.forecast = tactics.checks.knockBack ? forecast : drifting(forecast, field.tracker(this.target).jolts.slide);
    this.madeAt = field.time;
    this.trackTime = track.time;
    const { x, y, z } = copy(this.start, track.position);
    this.rideHeight = field.ground && track.grounded ? y - field.ground.groundAt(x, z) : Number.NaN;
  }

  /** Fills in the velocity and says so, if the path is a straight line for as long as it stays within the field. */
  isStraight(velocity: Vec3): boolean {
    const grounded = !Number.isNaN(this.rideHeight);
    if (!this.forecast?.velocity || (grounded && !this.context.field.ground?.isLevel)) return false;
    copy(velocity, this.forecast.velocity);
    if (grounded) velocity.y = 0;
    return true;
  }

  /** Whether the forecast has run out of the field by then. */
  leavesField(time: number): boolean {
    return this.confine(this.unconfined(time, forecastPoint));
  }

  /** 0 to 1: how well the forecast for `time` seconds ahead allows for the manoeuvre that the target is making. */
  plausibility(time: number): number {
    const { forecast, forecaster, context } = this;
    if (!forecast || !forecaster) return 0;
    if (forecast.repeats) return 1;
    const { track } = forecaster;
    const ahead = time + context.field.time - this.trackTime;
    const ignored = distance(
      forecast.path(ahead, forecastPoint),
      extrapolate(track)(time + context.field.time - track.time, otherPoint),
    );
    return Math.max(chanceWithError(ignored, track.shape), forecast.confidence ?? 0);
  }

  /**
   * What the checks take the chance of a hit to be. Unlike the plan's, it trusts a predictor until that misses, so that a
   * team's first shells are not all spent on one target. It is the predictor's record against this target, marked
   * down for a manoeuvre that the forecast ignores, for dispersion at that `range`, and for the ranging error.
   */
  assumedChance(time: number, range: number): number {
    const { forecaster, context } = this;
    if (!forecaster) return 0;
    const { shape } = forecaster.track;
    const scatter = (range * context.tactics.dispersion * Math.PI) / 180;
    // For a normal scatter, the chance of landing within a small area is that area over 2πσ².
    const area = Math.PI * innerRadius(shape) * shape.radius;
    const unscattered = scatter > 0 ? area / (area + TAU * scatter * scatter) : 1;
    return (
      forecaster.odds.hitRate *
      this.plausibility(time) *
      unscattered *
      chanceWithError(length(this.rangingError), shape)
    );
  }

  /** A shot as the predictor is judged on it: at the forecast centre, without the gunner's own errors. */
  aimedShot(shot: Solution): ShellShot {
    const point = addScaled(vec3(), this.centreAt(shot.time, forecastPoint), this.rangingError, -1);
    const arrival = positionAt(shot, shot.time + LAST_MOMENT);
    scale(arrival, subtract(arrival, arrival, shot.point), 1 / LAST_MOMENT);
    const { forecast, context } = this;
    return {
      point,
      due: context.field.time + shot.time,
      arrival,
      repeats: forecast?.repeats,
      isPicked: forecast?.isPicked,
    };
  }

  /** Tells the predictor of a shell, and ranges in. */
  fired(shot: Solution): void {
    this.forecaster?.fired(this.aimedShot(shot));
    scale(this.rangingError, this.rangingError, this.context.tactics.rangingKept);
  }

  private unconfined(time: number, out: Vec3): Vec3 {
    const point = this.forecast?.path(time + this.context.field.time - this.trackTime, out) ?? ZERO;
    return addScaled(out, point, this.rangingError, 1);
  }

  /** Says whether the point had to be moved. A target that is outside the bounds already is kept from going further. */
  private confine(point: Vec3): boolean {
    const { field, tactics } = this.context;
    return field.bounds !== undefined && tactics.checks.bounds && confine(point, field.bounds, this.start);
  }
}

/** Falls from 1 to 0 as an error in metres grows past the target's own size. */
function chanceWithError(error: number, { radius }: Shape): number {
  return error > 0 ? clamp(1.5 - error / radius, 0, 1) : 1;
}

function confine(point: Vec3, { min, max }: Bounds, start: Vec3): boolean {
  const { x, y, z } = point;
  if (x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z) return false;
  for (const axis of AXES)
    point[axis] = clamp(point[axis], Math.min(min[axis], start[axis]), Math.max(max[axis], start[axis]));
  return point.x !== x || point.y !== y || point.z !== z;
}
