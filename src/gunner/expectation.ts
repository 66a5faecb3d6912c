import { positionAt } from "../ballistics/flight/trajectory.ts";
import type { Solution } from "../ballistics/shot.ts";
import { cos, sin } from "../math/elementary.ts";
import { clamp, TAU } from "../math/scalar.ts";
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
export class Expectation {
  forecast: ModelForecast | undefined;
  forecaster: Forecaster | undefined;
  /** The predictor's record against this target, unless its path is known. */
  odds: HitOdds | undefined;
  /** Seconds: when the forecast was asked for, and the time that its path counts from. */
  madeAt = -Infinity;
  trackTime = 0;
  /** Metres by which the gunner is wrong on purpose, until it has ranged in. */
  readonly rangingError: Vec3 = vec3();
  private readonly start = vec3();
  /** Metres from the ground to a grounded target's centre; NaN for one that is not put on the ground. */
  private rideHeight = Number.NaN;
  /** Metres: the least by which any other target's centre stays above the ground; NaN if it may go under. */
  private clearance = Number.NaN;

  constructor(
    private readonly context: GunnerContext,
    readonly target: number,
  ) {}

  /** The target's centre, `time` seconds from now. */
  centreAt(time: number, out: Vec3): Vec3 {
    const { field } = this.context;
    this.confine(this.unconfined(time, out));
    if (field.ground && !Number.isNaN(this.rideHeight)) out.y = field.ground.groundAt(out.x, out.z) + this.rideHeight;
    return out;
  }

  /** Whether the forecast takes a moving target to stand still, and so is out of date at once. */
  get lagsBehind(): boolean {
    const { forecast, forecaster } = this;
    return (
      forecast?.velocity !== undefined &&
      length(forecast.velocity) === 0 &&
      length(forecaster?.track.velocity ?? ZERO) > 0
    );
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
    if (!watched) this.odds = forecaster.odds;
    this.forecast =
      tactics.checks.knockBack || forecast.isKnown
        ? forecast
        : drifting(forecast, field.tracker(this.target).jolts.slide);
    this.madeAt = field.time;
    this.trackTime = track.time;
    const { x, y, z } = copy(this.start, track.position);
    this.rideHeight = this.clearance = Number.NaN;
    if (!field.ground || forecast.isKnown || field.isMissile(this.target)) return;
    const height = y - field.ground.groundAt(x, z);
    if (field.isGrounded(this.target, height)) this.rideHeight = height;
    else this.clearance = Math.min(height, track.shape.half.y);
  }

  /** Fills in the velocity and says so, if the path is a straight line for as long as it stays within the field. */
  isStraight(velocity: Vec3): boolean {
    const grounded = !Number.isNaN(this.rideHeight);
    if (!this.forecast?.velocity || (grounded && !this.context.field.ground?.isLevel)) return false;
    copy(velocity, this.forecast.velocity);
    if (grounded) velocity.y = 0;
    return true;
  }

  /** Whether the forecast has run out of the field, or into the ground, by then. */
  leavesField(time: number): boolean {
    return this.confine(this.unconfined(time, forecastPoint));
  }

  /** 0 to 1: how far the target's present manoeuvre, which the forecast ignores, takes it out of the way in `time` seconds. */
  ignoredManoeuvre(time: number): number {
    const { forecast, forecaster } = this;
    if (!(forecast && forecaster) || forecast.repeats || forecast.isKnown) return 0;
    const { track } = forecaster;
    const due = this.context.field.time + time;
    const apart = distance(
      forecast.path(due - this.trackTime, forecastPoint),
      extrapolate(track)(due - track.time, otherPoint),
    );
    return clamp(apart / track.shape.radius - 0.5 || 0, 0, 1 - (forecast.confidence ?? 0));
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
    if (this.odds) this.forecaster?.fired(this.aimedShot(shot));
    scale(this.rangingError, this.rangingError, this.context.tactics.rangingKept);
  }

  private unconfined(time: number, out: Vec3): Vec3 {
    const point = this.forecast?.path(time + this.context.field.time - this.trackTime, out) ?? ZERO;
    return addScaled(out, point, this.rangingError, 1);
  }

  /** Says whether the point had to be moved. A target that is outside the bounds already is kept from going further. */
  private confine(point: Vec3): boolean {
    const { field, tactics } = this.context;
    const { bounds, ground } = field;
    const isBound = bounds !== undefined && tactics.checks.bounds && !field.isMissile(this.target);
    const wasOutside = isBound && confine(point, bounds, this.start);
    if (!ground || Number.isNaN(this.clearance)) return wasOutside;
    const { y } = point;
    point.y = Math.max(y, ground.groundAt(point.x, point.z) + this.clearance);
    return wasOutside || point.y > y;
  }
}

function confine(point: Vec3, { min, max }: Bounds, start: Vec3): boolean {
  const { x, y, z } = point;
  if (x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z) return false;
  for (const axis of AXES)
    point[axis] = clamp(point[axis], Math.min(min[axis], start[axis]), Math.max(max[axis], start[axis]));
  return point.x !== x || point.y !== y || point.z !== z;
}
