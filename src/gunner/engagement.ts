import { type Angles, anglesOf } from "../ballistics/mount/angles.ts";
import { limitPassed } from "../ballistics/mount/limits.ts";
import { advanceMount, solveTurning } from "../ballistics/mount/turning.ts";
import type { Arc } from "../ballistics/options.ts";
import { cloneSolution, createSolution, type Shot, type Solution } from "../ballistics/shot.ts";
import { type AimOptions, solveAny } from "../ballistics/solvers/dispatch.ts";
import { quat } from "../math/quat.ts";
import { addScaled, copy, distance, scale, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { aimPoints } from "./checks/aim-points.ts";
import { checkShot } from "./checks/clearance.ts";
import type { GunnerContext } from "./context.ts";
import { Expectation } from "./expectation.ts";
import { hitChance } from "./hit-chance.ts";
import type { HoldReason } from "./hold.ts";

/** Faults that a shot at another part of the target may not have. */
const AVOIDABLE: (HoldReason | null)[] = [
  "inside-barrel",
  "too-high",
  "too-low",
  "outside-arc",
  "barrel-blocked",
  "arc-blocked",
  "wreck-in-way",
  "ally-in-way",
];

/** Tries at the time of a long turn, and the seconds within which that is then known. */
const QUICK_ROUNDS = 5;
const NEARLY_ON_TIME = 0.005;

const trial = /* @__PURE__ */ createSolution();

/** One gunner's attempt on one target: predict, solve and clear. */
export class Engagement<Unit> {
  readonly expectation: Expectation<Unit>;
  /** Why the shot cannot be taken, or null. */
  fault: HoldReason | null = "tracking";
  /** The latest solution for a shot fired now, even a faulty one. */
  shot: Solution | undefined;
  blockedAt: Vec3 | null = null;
  /** Where the barrel must point for that shot. */
  readonly goal: Angles;
  arc: Arc = "low";
  /** From the target's centre to the part of it that is aimed at. */
  aimPoint: Readonly<Vec3> = ZERO;
  /** Whether the latest solution was found in closed form, for a target at a steady velocity. */
  isStraight = false;
  private readonly solution = createSolution();
  private solvedArc: Arc = "low";

  constructor(
    private readonly context: GunnerContext<Unit>,
    readonly target: Unit,
  ) {
    this.expectation = new Expectation(context, target);
    this.goal = { yaw: context.turret.yaw, elevation: context.turret.elevation };
  }

  /** The part that is aimed at, `time` seconds from now. */
  aimedAt(time: number, out: Vec3): Vec3 {
    return addScaled(out, this.expectation.centreAt(time, out), this.aimPoint, 1);
  }

  /** Seconds that the shell will fly, or a guess at them. */
  get flight(): number {
    const { field, mount, solverInput, tactics } = this.context;
    if (this.shot) return Math.min(this.shot.time, tactics.maxTime);
    if (solverInput.solver === "timed") return solverInput.time;
    return Math.min(distance(field.position(this.target, vec3()), mount.pivot) / solverInput.speed, tactics.maxTime);
  }

  /** 0 to 1: the chance that the latest solution hits directly, if nothing is in its way. */
  get hitChance(): number {
    return this.shot ? hitChance(this.context, this.expectation, this.shot) : 0;
  }

  /** Takes up another engagement's arc, aim point and record, and starts the solver from its answer. */
  resumeFrom({ arc, aimPoint, shot, expectation }: Engagement<Unit>): void {
    this.expectation.odds = expectation.odds;
    this.arc = this.solvedArc = arc;
    this.aimPoint = aimPoint;
    this.shot = shot;
  }

  /** Takes a new forecast, and says so, unless the target's velocity is not known yet. */
  predict(): boolean {
    const { field } = this.context;
    const forecaster = field.forecaster(this.target);
    if (!field.tracker(this.target).hasVelocity) return false;
    this.expectation.renew(forecaster, this.flight);
    return true;
  }

  /** Predicts afresh, and takes the first of `arcs` that is clear. If none is, the first one's fault stands. */
  plan(arcs: readonly Arc[]): void {
    if (!this.predict()) return;
    for (const arc of arcs) if (this.attempt(arc, ZERO) || this.tryOtherParts(arc)) return;
    if (arcs.length > 1 || this.aimPoint !== ZERO) this.attempt(arcs[0], ZERO);
    if (this.fault === "unlikely-hit") this.rehearse();
  }

  /** Solves for a shot at this very moment. */
  solve(): void {
    const { solverInput, tactics } = this.context;
    const shot = this.solveAfter(0, this.goal, this.solution);
    this.isStraight = !solverInput.path;
    this.solvedArc = this.arc;
    this.blockedAt = null;
    this.shot = shot.ok ? shot : undefined;
    if (shot.ok) this.fault = limitPassed(this.goal, tactics);
    else this.fault = shot.reason;
    if (shot.ok && shot.time > tactics.maxTime) this.fault ??= "too-long";
  }

  /** Checks the latest solution from the pivot to its end. Says whether it may be fired. */
  clear(): boolean {
    const { context, shot } = this;
    if (this.fault || !shot) return false;
    const obstruction = checkShot(context, shot, this.expectation);
    this.fault =
      obstruction?.reason ?? (isDoomed(context, this.target) ? "overkill" : this.isUnlikely() ? "unlikely-hit" : null);
    this.blockedAt = obstruction?.point ?? null;
    return !this.fault;
  }

  /** Where the barrel must point to fire `seconds` from now, if the mount goes on moving as it is. */
  goalAfter(seconds: number): Angles {
    const goal = { ...this.goal };
    this.solveAfter(seconds, goal, trial);
    return goal;
  }

  /** The soonest shot that the turret can turn to, and where the barrel must point for it. */
  findRendezvous(): { shot: Solution; goal: Angles } | undefined {
    const { mount, turret, tactics } = this.context;
    // An aim that moves slowly is met by turning for about as long as it takes to reach it. That spares the search.
    const goal = { ...this.goal };
    for (let delay = turret.secondsTo(goal), round = 0; round < QUICK_ROUNDS; round++) {
      const shot = this.solveAfter(delay, goal, trial);
      const change = turret.secondsTo(goal) - delay;
      if (!shot.ok || limitPassed(goal, tactics) || Math.abs(change) > delay / 4) break;
      if (Math.abs(change) < NEARLY_ON_TIME) return { shot: { ...cloneSolution(shot), delay }, goal };
      delay += change;
    }
    const { yaw, elevation } = turret;
    const { turnRate, elevationLimits, yawLimits } = tactics;
    const { rotation, turnRate: mountTurnRate } = mount;
    const input = this.input(0, this.isStraight);
    const shot = solveTurning({
      ...(input.path ? { ...input, target: undefined } : input),
      turret: { yaw, elevation, turnRate, elevationLimits, yawLimits, rotation, mountTurnRate },
    });
    return shot.ok ? { shot, goal: this.goalAfter(shot.delay) } : undefined;
  }

  /** Puts a shot on the team's and the predictor's records. */
  fired(shot: Solution): void {
    const { field, tactics } = this.context;
    if (field.health(this.target) < Infinity) {
      const chance = this.expectation.assumedChance(shot.time, distance(shot.start, shot.point));
      field.incoming.add(this.target, { due: field.time + shot.time, damage: tactics.damage, chance }, field.time);
    }
    this.expectation.fired(shot);
  }

  /** Now and then has the planned shot judged as if it were fired, so that the hit chance is learned without firing. */
  rehearse(): void {
    const { shot, expectation } = this;
    const { forecaster, odds } = expectation;
    if (shot && forecaster && odds?.isReadyToRehearse(forecaster.track.time))
      odds.rehearse(forecaster.track, expectation.aimedShot(shot));
  }

  private isUnlikely(): boolean {
    const { minHitChance = 0 } = this.context.tactics;
    return minHitChance > 0 && this.hitChance < minHitChance;
  }

  private attempt(arc: Arc, aimPoint: Readonly<Vec3>): boolean {
    this.arc = arc;
    this.aimPoint = aimPoint;
    this.solve();
    return this.clear();
  }

  /** Looks for an edge of the target that can be hit, and then for a place nearer the centre, which is less easily missed. */
  private tryOtherParts(arc: Arc): boolean {
    const { field, mount, tactics } = this.context;
    if (!(tactics.checks.aimPoint && AVOIDABLE.includes(this.fault))) return false;
    const line = subtract(vec3(), this.expectation.centreAt(this.flight, vec3()), mount.pivot);
    const edges = aimPoints(field.shape(this.target), field.rotation(this.target, quat()), line);
    const edge = edges.find((point) => this.attempt(arc, point));
    return edge !== undefined && [0.55, 0.8, 1].some((part) => this.attempt(arc, scale(vec3(), edge, part)));
  }

  /** Leaves the shot's angles in `goal`, if there is a shot. */
  private solveAfter(seconds: number, goal: Angles, out: Solution): Shot {
    const { mount, solverInput } = this.context;
    let shot = solveAny(this.input(seconds, true), out);
    if (!solverInput.path && shot.ok && this.expectation.leavesField(seconds + shot.time))
      shot = solveAny(this.input(seconds, false), out);
    const { inheritedVelocity } = solverInput;
    if (shot.ok) anglesOf(shot, { inheritedVelocity, rotation: mount.rotation }, goal).yaw -= mount.turnRate * seconds;
    return shot;
  }

  /** Sets the solver up for a shot `seconds` from now: in closed form if the forecast is straight and that is `allowed`. */
  private input(seconds: number, allowed: boolean): AimOptions {
    const { solverInput, tactics, mount } = this.context;
    const { origin, inheritedVelocity, target } = solverInput;
    advanceMount(copy(origin, mount.pivot), copy(inheritedVelocity, mount.velocity), mount.turnRate, seconds);
    const isStraight = allowed && this.expectation.isStraight(target.velocity);
    if (isStraight) this.aimedAt(seconds, target.position);
    solverInput.path = isStraight ? undefined : (time, out) => this.aimedAt(seconds + time, out);
    solverInput.maxTime = isStraight ? undefined : tactics.maxTime;
    solverInput.arc = this.arc;
    solverInput.timeHint = this.solvedArc === this.arc ? (this.shot?.time ?? 0) : 0;
    return solverInput as AimOptions;
  }
}

export function isDoomed<Unit>({ field, tactics }: GunnerContext<Unit>, target: Unit): boolean {
  return (
    tactics.checks.overkill &&
    field.incoming.has(target) &&
    field.incoming.isDoomed(target, field.health(target), field.time)
  );
}
