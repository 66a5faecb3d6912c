import { type Angles, anglesOf } from "../ballistics/mount/angles.ts";
import { limitPassed } from "../ballistics/mount/limits.ts";
import { advanceMount, findSoonestShot } from "../ballistics/mount/turning.ts";
import type { Arc, SolverName, SolverOptions } from "../ballistics/options.ts";
import { cloneSolution, createSolution, type Shot, type Solution } from "../ballistics/shot.ts";
import { type PathOptions, solvePathWith } from "../ballistics/solvers/path.ts";
import { quat } from "../math/quat.ts";
import { addScaled, copy, distance, scale, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { HitChance } from "../tracking/hit-odds.ts";
import { LineOfFire, type Shooter } from "../tracking/line-of-fire.ts";
import { aimPoints } from "./checks/aim-points.ts";
import { checkShot } from "./checks/clearance.ts";
import { findSpot } from "./choice/crowd.ts";
import type { GunnerContext } from "./context.ts";
import { arrivalOf, Expectation } from "./expectation.ts";
import { guessFlight } from "./flight-guess.ts";
import { hitChance, NO_CHANCE } from "./hit-chance.ts";
import type { HoldReason } from "./hold.ts";
import { type FireOrder, hitsParallel, type Launch, muzzleOf } from "./mount/firing.ts";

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
export class Engagement implements Shooter {
  readonly expectation: Expectation;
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
  /** From the target to where the blast catches most of a crowd. */
  private spot: Readonly<Vec3> = ZERO;
  /** Whether the latest solution was found in closed form, for a target at a steady velocity. */
  isStraight = false;
  private readonly solution = createSolution();
  private solvedArc: Arc = "low";
  private judged: HitChance | undefined;
  /** Seconds from now to the shot that is being solved for. */
  private delay = 0;
  private muzzle: Vec3 | undefined;
  private readonly path = (time: number, out: Vec3): Vec3 => this.aimedAt(Math.max(0, this.delay + time), out);

  constructor(
    private readonly context: GunnerContext,
    readonly target: number,
  ) {
    this.expectation = new Expectation(context, target);
    this.goal = { yaw: context.turret.yaw, elevation: context.turret.elevation };
  }

  /** The part that is aimed at, `time` seconds from now. */
  aimedAt(time: number, out: Vec3): Vec3 {
    this.expectation.centreAt(time, out, this.expectation.miss);
    if (this.aimPoint !== ZERO) addScaled(out, out, this.aimPoint, 1);
    return this.spot === ZERO ? out : addScaled(out, out, this.spot, 1);
  }

  /** Seconds that the shell will fly, or a guess at them. */
  get flight(): number {
    const { context, shot } = this;
    return Math.min(
      shot?.time ?? guessFlight(context, this.target, context.tactics.arc === "high"),
      context.tactics.maxTime,
    );
  }

  /** By the latest solution, or else by a straight shot at where the target is. */
  lineOfFire(): LineOfFire {
    const { context, shot, flight } = this;
    const { mount, field } = context;
    const { track } = this.expectation.forecaster ?? field.tracker(this.target);
    if (shot) return new LineOfFire(track, mount.pivot, field.time, shot, arrivalOf(shot));
    const arrival = scale(vec3(), subtract(vec3(), track.position, mount.pivot), 1 / (flight || 1));
    return new LineOfFire(track, mount.pivot, field.time, { point: track.position, time: flight }, arrival);
  }

  /** 0 to 1: the chance that the latest solution hits directly, if nothing is in its way. */
  get hitChance(): number {
    return this.chance.total;
  }

  get chance(): HitChance {
    this.judged ??= this.shot ? hitChance(this.context, this.expectation, this.shot, this.spot) : NO_CHANCE;
    return this.judged;
  }

  /** What the gunner would plan now, worked out on a copy so that watching changes nothing. It is not yet cleared.
   * Outcomes are dear to weigh, so the last choice among them stands unless they are to be `reweighed`. */
  preview(reweighed = false): Engagement {
    const { context, target, expectation } = this;
    const twin = new Engagement(context, target);
    twin.arc = twin.solvedArc = this.arc;
    twin.aimPoint = this.aimPoint;
    twin.spot = this.spot;
    twin.shot = this.shot;
    copy(twin.expectation.rangingError, expectation.rangingError);
    twin.expectation.odds = expectation.odds;
    if (expectation.spread && !reweighed) twin.expectation.adopt(expectation);
    else twin.expectation.renew(context.field.watchedForecaster(target), this.flight, twin, true);
    twin.solve();
    return twin;
  }

  /** Takes a new forecast, and says so, unless the target's velocity is not known. */
  predict(): boolean {
    const { field } = this.context;
    if (!field.observe(this.target).hasVelocity) {
      this.fault = "tracking";
      this.shot = this.judged = undefined;
      return false;
    }
    this.expectation.renew(field.forecaster(this.target), this.flight, this);
    return true;
  }

  /** Predicts afresh, and takes the first of `arcs` that is clear. If none is, the first one's fault stands. */
  plan(arcs: readonly Arc[]): void {
    if (!this.predict()) return;
    if (this.context.tactics.priority === "crowded") {
      this.spot = findSpot(this.context, this.target, this.flight);
      if (arcs.some((arc) => this.attempt(arc, ZERO))) return;
    }
    this.spot = ZERO;
    for (const arc of arcs) if (this.attempt(arc, ZERO) || this.tryOtherParts(arc)) return;
    if (arcs.length > 1 || this.aimPoint !== ZERO) this.attempt(arcs[0], ZERO);
    // A miss that is blocked on one side may be clear on the other.
    if (this.context.hitCap && this.expectation.miss !== ZERO) this.context.hitCap.side *= -1;
  }

  /** Solves for a shot at this very moment. */
  solve(): void {
    const { solverInput, tactics } = this.context;
    const shot = this.solveAfter(0, this.goal, this.solution);
    this.isStraight = !solverInput.path;
    this.solvedArc = this.arc;
    this.blockedAt = null;
    this.judged = undefined;
    this.shot = shot.ok ? shot : undefined;
    if (shot.ok) this.fault = limitPassed(this.goal, tactics);
    else this.fault = shot.reason;
    if (shot.ok && shot.time > tactics.maxTime) this.fault ??= "too-long";
    if (this.expectation.forecast?.isKnown && !this.context.field.tracker(this.target).hasVelocity) {
      this.fault = "bad-input";
      this.shot = undefined;
    }
  }

  /**
   * Turns the latest solution into that of a shell which left `age` seconds ago, from the muzzle whose turn it is. The
   * barrel's error, if it is not on its aim, is the shell's too. Gives nothing if the plain solution will do, or there is none.
   */
  converge(age: number): Launch | undefined {
    const { context, goal } = this;
    const { tactics, turret, reloadState, mount, solverInput } = context;
    const offset = tactics.muzzles?.[reloadState.fired % tactics.muzzles.length];
    if (!(offset || age > 0)) return undefined;
    const start = addScaled(vec3(), muzzleOf(context, turret, offset ?? ZERO), mount.velocity, -age);
    if (
      offset &&
      this.shot &&
      hitsParallel(offset, distance(start, this.shot.point), context.field.shape(this.target))
    ) {
      addScaled(this.shot.point, this.shot.point, subtract(vec3(), start, this.shot.start), 1);
      copy(this.shot.start, start);
      return { start, angles: { yaw: turret.yaw, elevation: turret.elevation }, age };
    }
    const [{ barrelLength }, angles] = [solverInput, { ...goal }];
    let shot: Shot;
    solverInput.barrelLength = 0;
    this.muzzle = start;
    try {
      shot = this.solveAfter(-age, angles, createSolution());
    } finally {
      solverInput.barrelLength = barrelLength;
      this.muzzle = undefined;
    }
    if (!shot.ok) this.fault = shot.reason;
    if (!shot.ok) return undefined;
    this.shot = shot;
    this.judged = undefined;
    angles.yaw += turret.yaw - goal.yaw - mount.turnRate * age;
    angles.elevation += turret.elevation - goal.elevation;
    return { start, angles, age };
  }

  /** Checks the latest solution from the pivot to its end. Says whether it may be fired. */
  clear(): boolean {
    const { context, shot } = this;
    if (this.fault || !shot) return false;
    const obstruction = checkShot(context, shot, this.expectation, this);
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
    const { turret, tactics } = this.context;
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
    const shot = findSoonestShot({ ...tactics, yaw, elevation }, (delay, angles) => {
      const later = this.solveAfter(delay, angles, trial);
      trial.delay = delay;
      return later;
    });
    return shot.ok ? { shot: cloneSolution(shot), goal: this.goalAfter(shot.delay) } : undefined;
  }

  /** Puts a shot on the team's and the predictor's records. */
  fired(shot: Solution, { direction, muzzleSpeed }: FireOrder): void {
    const { context, target, expectation, chance } = this;
    const { field, tactics, mount, hitCap } = context;
    const health = field.health(target);
    const damage = field.isMissile(target) ? health : tactics.damage;
    const due = field.time + shot.time;
    const line = expectation.spread && this.lineOfFire();
    if ((health < Infinity && damage > 0) || line)
      field.incoming.add(target, { due, damage, chance, line }, field.time);
    if (hitCap && tactics.maxHitRate !== undefined && !field.isMissile(target)) {
      const onPassing = hitCap.fired(tactics.maxHitRate, chance.total);
      const scatter = subtract(vec3(), addScaled(vec3(), mount.velocity, direction, muzzleSpeed), shot.velocity);
      const point = addScaled(scatter, shot.point, scatter, shot.time);
      expectation.forecaster?.watch?.({ point, due, arrival: arrivalOf(shot) }, onPassing);
    }
    expectation.fired(shot, this);
  }

  /** Now and then has the planned shot judged as if it were fired, so that the hit chance is learned without firing. */
  rehearse(): void {
    const { shot, expectation, context } = this;
    const { odds, madeAt } = expectation;
    if (shot && madeAt === context.field.time && odds?.isReadyToRehearse(this.fault !== null))
      odds.add(expectation.aimedShot(shot), false);
  }

  private isUnlikely(): boolean {
    const { context, expectation, shot, spot } = this;
    const { minHitChance = 0 } = context.tactics;
    if (!(minHitChance > 0 && shot)) return false;
    // A shell that is meant to miss is fired whenever one that is meant to hit would be.
    const { miss } = expectation;
    const { total } =
      miss === ZERO ? this.chance : hitChance(context, expectation, shot, addScaled(vec3(), spot, miss, 1));
    return total < minHitChance;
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
    if (!(tactics.checks.aimPoint && AVOIDABLE.includes(this.fault)) || field.isMissile(this.target)) return false;
    const line = subtract(vec3(), this.expectation.centreAt(this.flight, vec3()), mount.pivot);
    const edges = aimPoints(field.shape(this.target), field.rotation(this.target, quat()), line);
    const edge = edges.find((point) => !(tactics.isFlat && point.y) && this.attempt(arc, point));
    return edge !== undefined && [0.55, 0.8, 1].some((part) => this.attempt(arc, scale(vec3(), edge, part)));
  }

  /** Leaves the shot's angles in `goal`, if there is a shot. */
  private solveAfter(seconds: number, goal: Angles, out: Solution): Shot {
    const { mount, solverInput } = this.context;
    let shot = this.solveFor(seconds, true, out);
    if (!solverInput.path && shot.ok && this.expectation.leavesField(seconds + shot.time))
      shot = this.solveFor(seconds, false, out);
    const { inheritedVelocity } = solverInput;
    if (shot.ok) anglesOf(shot, { inheritedVelocity, rotation: mount.rotation }, goal).yaw -= mount.turnRate * seconds;
    return shot;
  }

  /** The shot `seconds` from now: in closed form if the forecast is straight and that is `allowed`. */
  private solveFor(seconds: number, allowed: boolean, out: Solution): Shot {
    const { context, arc } = this;
    const { solver, solverInput, tactics, mount } = context;
    const { origin, inheritedVelocity, target } = solverInput;
    const isStraight = allowed && this.expectation.isStraight(target.velocity);
    const lastTime = this.solvedArc === arc ? this.shot?.time : undefined;
    solverInput.timeHint = isStraight ? 0 : (lastTime ?? guessFlight(context, this.target, arc === "high"));
    advanceMount(copy(origin, mount.pivot), copy(inheritedVelocity, mount.velocity), mount.turnRate, seconds);
    if (this.muzzle) copy(origin, this.muzzle);
    this.delay = seconds;
    solverInput.path = isStraight ? undefined : this.path;
    solverInput.maxTime = isStraight ? undefined : tactics.maxTime;
    solverInput.arc = arc;
    if (!isStraight) return solvePathWith(solver, solverInput as PathOptions, out);
    this.aimedAt(seconds, target.position);
    return solver.solve(solverInput as SolverOptions<SolverName>, out);
  }
}

export function isDoomed({ field, tactics }: GunnerContext, target: number): boolean {
  return (
    tactics.checks.overkill &&
    field.incoming.has(target) &&
    field.incoming.isDoomed(target, field.health(target), field.time)
  );
}
