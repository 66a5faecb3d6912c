import { positionAt } from "../ballistics/flight/trajectory.ts";
import type { Path } from "../ballistics/options.ts";
import type { Solution } from "../ballistics/shot.ts";
import { cos, sin } from "../math/elementary.ts";
import { clamp, TAU } from "../math/scalar.ts";
import { addScaled, copy, distance, length, scale, set, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { Forecaster } from "../tracking/forecaster.ts";
import type { HitOdds } from "../tracking/hit-odds.ts";
import type { ShellShot } from "../tracking/hit-signs.ts";
import type { Shooter } from "../tracking/line-of-fire.ts";
import { drifting, type ModelForecast } from "../tracking/predictors/model.ts";
import { extrapolate } from "../tracking/predictors/turn.ts";
import type { Track } from "../tracking/track.ts";
import { missOffset } from "./aim/near-miss.ts";
import { aimAmong, type Spread } from "./aim/spread.ts";
import type { Bounds } from "./battlefield.ts";
import type { GunnerContext } from "./context.ts";

const AXES = ["x", "y", "z"] as const;
/** Seconds over which a shell's velocity on arrival is measured. */
const LAST_MOMENT = 0.01;

const forecastPoint = /* @__PURE__ */ vec3();
const otherPoint = /* @__PURE__ */ vec3();

/** A shell's velocity as it reaches its point. */
export function arrivalOf(shot: Solution): Vec3 {
  const arrival = positionAt(shot, shot.time + LAST_MOMENT);
  return scale(arrival, subtract(arrival, arrival, shot.point), 1 / LAST_MOMENT);
}

/** Where a gunner believes that one target will be: a forecast, put on the ground and kept within the field. */
export class Expectation {
  forecast: ModelForecast | undefined;
  /** What it aims by, if the forecast has outcomes. */
  spread: Spread | undefined;
  /** From the target to where a shell that is meant to miss passes. */
  miss: Readonly<Vec3> = ZERO;
  forecaster: Forecaster | undefined;
  /** The predictor's record against this target, unless its path is known. */
  odds: HitOdds | undefined;
  /** Seconds: when the forecast was asked for, and the time that its path counts from. */
  madeAt = -Infinity;
  trackTime = 0;
  /** Metres by which the gunner is wrong on purpose, until it has ranged in. */
  readonly rangingError: Vec3 = vec3();
  private latestShell: unknown;
  private readonly start = vec3();
  /** Metres from the ground to a grounded target's centre; NaN for one that is not put on the ground. */
  private rideHeight = Number.NaN;
  /** Metres: the least by which any other target's centre stays above the ground; NaN if it may go under. */
  private clearance = Number.NaN;

  constructor(
    private readonly context: GunnerContext,
    readonly target: number,
  ) {}

  /** The target's centre `time` seconds from now, or a place that is `aside` from it. */
  centreAt(time: number, out: Vec3, aside: Readonly<Vec3> = ZERO): Vec3 {
    return this.settle(this.unconfined(time, out), aside);
  }

  /** Whether a team-mate has since fired among the same outcomes, and so has changed which are best to aim at. */
  get isOvertaken(): boolean {
    const { field, tactics } = this.context;
    return (
      this.spread !== undefined &&
      tactics.coveringFire !== false &&
      field.incoming.latest(this.target) !== this.latestShell
    );
  }

  /** Whether its aim may move even if the target holds its course. */
  get isRestless(): boolean {
    return this.spread !== undefined || this.context.tactics.maxHitRate !== undefined;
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
  renew(forecaster: Forecaster, flight: number, shooter: Shooter, watched = false): void {
    const { field, tactics } = this.context;
    const { track } = forecaster;
    this.forecaster = forecaster;
    const horizon = flight + field.time - track.time;
    const forecast = watched ? forecaster.peek(horizon, shooter) : forecaster.ask(horizon, shooter);
    if (!watched) this.odds = forecaster.odds;
    this.forecast =
      tactics.checks.knockBack || forecast.isKnown
        ? forecast
        : drifting(forecast, field.tracker(this.target).jolts.slide);
    this.madeAt = field.time;
    this.trackTime = track.time;
    this.measureHeight(track);
    const { context, target } = this;
    const { outcomes } = this.forecast;
    const place = (path: Path, time: number, out: Vec3): Vec3 =>
      this.settle(copy(out, path(time - track.time, out)), ZERO);
    this.spread = outcomes && aimAmong(outcomes, context, target, track, shooter.lineOfFire(), place);
    if (outcomes) this.latestShell = field.incoming.latest(target);
    this.miss =
      tactics.maxHitRate === undefined || field.isMissile(target) ? ZERO : missOffset(context, track, shooter, watched);
  }

  /** Believes what another of the same target does. */
  adopt(other: Expectation): void {
    Object.assign(this, other, { rangingError: this.rangingError, start: copy(this.start, other.start) });
  }

  /** Fills in the velocity and says so, if the path is a straight line for as long as it stays within the field. */
  isStraight(velocity: Vec3): boolean {
    const grounded = !Number.isNaN(this.rideHeight);
    if (!this.forecast?.velocity || this.spread || (grounded && !this.context.field.ground?.isLevel)) return false;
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
    if (this.spread) return 1 - this.spread.caught;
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
    const { forecast, context } = this;
    return {
      point,
      due: context.field.time + shot.time,
      arrival: arrivalOf(shot),
      caught: forecast?.isVote ? undefined : this.spread?.caught,
      repeats: forecast?.repeats,
      isPicked: forecast?.isPicked,
    };
  }

  /** Tells the predictor of a shell, and ranges in. */
  fired(shot: Solution, shooter: Shooter): void {
    if (this.odds) this.forecaster?.fired(this.aimedShot(shot), shooter);
    scale(this.rangingError, this.rangingError, this.context.tactics.rangingKept);
  }

  private measureHeight({ position, shape }: Track): void {
    const { field } = this.context;
    const { x, y, z } = copy(this.start, position);
    this.rideHeight = this.clearance = Number.NaN;
    if (!field.ground || this.forecast?.isKnown || field.isMissile(this.target)) return;
    const height = y - field.ground.groundAt(x, z);
    if (field.isGrounded(this.target, height)) this.rideHeight = height;
    else this.clearance = Math.min(height, shape.half.y);
  }

  /** Brings a point into the field, moves it `aside`, and puts it on the ground if the target keeps to that. */
  private settle(point: Vec3, aside: Readonly<Vec3>): Vec3 {
    const { ground } = this.context.field;
    this.confine(point);
    if (aside !== ZERO) addScaled(point, point, aside, 1);
    if (ground && !Number.isNaN(this.rideHeight)) point.y = ground.groundAt(point.x, point.z) + this.rideHeight;
    return point;
  }

  private unconfined(time: number, out: Vec3): Vec3 {
    const point = (this.spread ?? this.forecast)?.path(time + this.context.field.time - this.trackTime, out) ?? ZERO;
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
