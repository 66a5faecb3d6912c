import { solveAny } from "../ballistics/delayed.ts";
import {
  type Angles,
  anglesOf,
  createSolution,
  type Path,
  positionAt,
  type Shot,
  type Solution,
  solveTurning,
  type TurningOptions,
} from "../ballistics/index.ts";
import type { Arc } from "../ballistics/options.ts";
import { cos, sin } from "../math/elementary.ts";
import { TAU } from "../math/scalar.ts";
import { addScaled, clone, distance, scale, set, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { HoldReason } from "../protocol/plan.ts";
import { SHELL, TICK } from "../protocol/rules.ts";
import type { Forecast } from "../tracking/predictors/predictor.ts";
import type { Contact } from "../tracking/sensor.ts";
import { findObstruction } from "./clearance.ts";
import type { GunnerContext } from "./context.ts";
import { canElevateTo } from "./gun.ts";
import { solverOptions } from "./shooting.ts";

/** A turn longer than this many seconds is planned ahead. A shorter one just follows the present aim. */
const LONG_TURN = 0.25;

const trial = createSolution();

/** One gunner's attempt on one target: predict, solve and clear. */
export class Engagement {
  forecast: Forecast | undefined;
  /** Why the shot cannot be taken, or null. */
  fault: HoldReason | null = "reacting";
  /** The latest solution, even a faulty one. */
  shot: Solution | undefined;
  blockedAt: Vec3 | null = null;
  /** Where the barrel should point. */
  readonly goal: Angles;
  arc: Arc = "low";

  readonly contact: Contact;
  private readonly solution = createSolution();
  private readonly rangingError = vec3();
  private forecastTick = 0;
  /** With the stale-velocity bug: the velocity last read, when, and m/s by which it is now wrong. */
  private stale: { velocity: Vec3; tick: number; error: Vec3 } | undefined;
  /** Metres from the ground to the target's centre. */
  private ride = 0;
  /** What the solver was last given. */
  readonly options: ReturnType<typeof solverOptions>;

  constructor(
    private readonly context: GunnerContext,
    readonly target: number,
  ) {
    const { gun, settings, random } = context;
    this.contact = context.enemies(target);
    this.goal = { yaw: gun.yaw, elevation: gun.elevation };
    if (settings.rangingError > 0) {
      const bearing = random.between(0, TAU);
      set(this.rangingError, settings.rangingError * sin(bearing), 0, settings.rangingError * cos(bearing));
    }
    this.options = solverOptions(context);
  }

  /** Where the gunner believes the target will be, by seconds from now. */
  readonly expected: Path = (time, out) => {
    const { tick, scenery } = this.context.field;
    const point = this.forecast?.path(time + (tick - this.forecastTick) * TICK, out) ?? this.contact.track.position;
    const drift = this.stale?.error ?? ZERO;
    const x = point.x + this.rangingError.x + drift.x * time;
    const z = point.z + this.rangingError.z + drift.z * time;
    return set(out, x, scenery.groundAt(x, z) + this.ride, z);
  };

  /**
   * Predicts afresh, and takes the first of `arcs` that is clear. If none is, the first one's fault stands.
   * With `plansTurn`, a long turn makes for where the aim will be when it is over.
   */
  think(arcs: Arc[], plansTurn: boolean): void {
    if (this.contact.track.tick < 0) return;
    this.predict();
    for (const arc of arcs) if (this.plan(arc, plansTurn)) return;
    if (arcs.length > 1) this.plan(arcs[0], plansTurn);
  }

  /** Solves for a shot on this very tick. */
  aimNow(): void {
    this.accept(solveAny(this.aim(), this.solution));
  }

  /** Where the barrel must point to fire `seconds` from now, if the gun holds its velocity. */
  goalAfter(seconds: number): Angles {
    const { gun, mount } = this.context;
    const { options } = this;
    const { path } = this.aim();
    // Moving the target back by the gun's travel is the same as moving the gun on.
    const shifted: Path = (time, out) =>
      addScaled(out, this.expected(time + seconds, out), gun.inheritedVelocity, -seconds);
    if (path) options.path = shifted;
    else shifted(0, options.target.position);
    const shot = solveAny(options as TurningOptions, trial);
    return shot.ok ? anglesOf(shot, mount) : this.goal;
  }

  /** Whether it has a shot for this very tick, with nothing known against it. */
  get isSound(): boolean {
    return this.fault === null && this.shot?.delay === 0;
  }

  /** Checks the latest solution's whole arc. Says whether it may be fired. */
  clear(): boolean {
    if (this.fault || !this.shot) return false;
    const obstruction = findObstruction(this.context, this.shot, this.target);
    this.fault = obstruction?.reason ?? null;
    this.blockedAt = obstruction?.point ?? null;
    return !obstruction;
  }

  /** After a shot, the gunner ranges in. */
  fired(shot: Solution): void {
    const arrival = positionAt(shot, shot.time + TICK);
    scale(arrival, subtract(arrival, arrival, shot.point), 1 / TICK);
    this.contact.predictor(this.context.settings.predictor).fired?.(arrival);
    scale(this.rangingError, this.rangingError, this.context.settings.rangingKept);
  }

  predict(): void {
    const { field, gun, settings } = this.context;
    const { track } = this.contact;
    const straightFlight =
      settings.solver === "timed" ? settings.time : distance(track.position, gun.pivot) / settings.speed;
    const flight = this.shot ? this.shot.delay + this.shot.time : straightFlight;
    const horizon = Math.min(flight, SHELL.lifetime) + (field.tick - track.tick) * TICK;
    this.forecast = this.contact.predictor(settings.predictor).forecast(horizon);
    this.forecastTick = track.tick;
    this.ride = track.position.y - field.scenery.groundAt(track.position.x, track.position.z);
    const { staleVelocity } = settings.bugs;
    if (staleVelocity === 0) return;
    if (!this.stale || (field.tick - this.stale.tick) * TICK >= staleVelocity)
      this.stale = { velocity: clone(track.velocity), tick: field.tick, error: vec3() };
    subtract(this.stale.error, this.stale.velocity, track.velocity);
  }

  private plan(arc: Arc, plansTurn: boolean): boolean {
    this.arc = arc;
    this.aimNow();
    if (
      plansTurn &&
      this.shot &&
      this.context.settings.checks.laid &&
      this.context.gun.secondsToTurn(this.goal) > LONG_TURN
    ) {
      this.accept(solveTurning(this.aim(), this.solution));
    }
    return this.clear();
  }

  private aim(): TurningOptions {
    const { options } = this;
    const steady = options.target;
    const velocity = this.context.field.scenery.isLevel ? this.forecast?.velocity : undefined;
    options.timeHint = options.arc === this.arc ? (this.shot?.time ?? 0) : 0;
    options.arc = this.arc;
    options.path = velocity ? undefined : this.expected;
    if (velocity) {
      this.expected(0, steady.position);
      const drift = this.stale?.error ?? ZERO;
      set(steady.velocity, velocity.x + drift.x, 0, velocity.z + drift.z);
    }
    return options as TurningOptions;
  }

  private accept(shot: Shot): void {
    this.blockedAt = null;
    this.shot = shot.ok ? shot : undefined;
    if (!shot.ok) {
      this.fault = shot.reason;
      return;
    }
    anglesOf(shot, this.context.mount, this.goal);
    this.fault = !canElevateTo(this.goal) ? "elevation" : shot.time > SHELL.lifetime ? "too-long" : null;
  }
}
