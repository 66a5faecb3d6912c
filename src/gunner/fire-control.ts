import type { Arc } from "../ballistics/options.ts";
import { distance, ZERO } from "../math/vec3.ts";
import { SAME_TIME } from "../tracking/track.ts";
import { TargetChoice } from "./choice/target-choice.ts";
import { mayEngage } from "./choice/target-ranking.ts";
import type { Tactics } from "./config.ts";
import type { GunnerContext } from "./context.ts";
import { type Engagement, isDoomed } from "./engagement.ts";
import type { HoldReason } from "./hold.ts";
import { type FireOrder, fire } from "./mount/firing.ts";
import { TurretControl } from "./mount/turret-control.ts";

/** Seconds between forecasts, and between looks for a better target. */
const PREDICT_INTERVAL = 0.1;
const CHOOSE_INTERVAL = 0.5;
/** A turret lags if it holds a shot up for more than this fraction of a reload. */
const LAGGING = 0.04;
/** Degrees: while it reloads, it makes its choice of target in time to turn this far. */
const READY_TURN = 100;

const ARCS: Record<Tactics["arc"], readonly Arc[]> = { low: ["low"], high: ["high"], auto: ["low", "high"] };
const HIGH_FIRST: readonly Arc[] = ["high", "low"];

/** The gunner itself, for any game: it chooses, predicts, solves, clears, turns and perhaps fires. */
export class FireControl {
  engagement: Engagement | undefined;
  /** Null in the frame in which it fires. */
  hold: HoldReason | null = "no-target";
  /** Seconds: when it next looks for a target. Setting it lower brings that forward. */
  chooseAt = -Infinity;
  /** Whether it may fire several shells in a frame, each of which left some time ago. */
  isRapid = false;
  /** Seconds: when the wind-up that is under way began. */
  windingSince: number | undefined;
  /** Seconds: when its turret last lagged, against the target of its shot before. */
  laggedAt = -Infinity;
  private lastFiredOn: Engagement | undefined;
  readonly choice: TargetChoice;
  readonly turretControl: TurretControl;

  constructor(readonly context: GunnerContext) {
    this.choice = new TargetChoice(context);
    this.turretControl = new TurretControl(context);
  }

  /** Seconds before it is loaded at which it settles on a target. */
  private get lead(): number {
    const { turnRate, reaction } = this.context.tactics;
    return READY_TURN / turnRate + reaction + this.windUp;
  }

  /** Seconds for the coming shell. Only a burst's first is wound up. */
  private get windUp(): number {
    const { tactics, reloadState, field } = this.context;
    return tactics.windUp > 0 && !reloadState.isInBurst(field.time) ? tactics.windUp : 0;
  }

  /** Seconds: when it can next act on a good aim, by firing or by starting to wind up. */
  get readyAt(): number {
    const { windingSince, windUp, context, choice } = this;
    if (windingSince !== undefined) return Math.max(windingSince + windUp, context.reloadState.loadedAt);
    return Math.max(context.reloadState.loadedAt - windUp, choice.reactedAt);
  }

  /** Whether a better target may appear at any moment, so that it looks again as it is about to fire. */
  private get isChoosy(): boolean {
    const { tactics, field } = this.context;
    return tactics.priority !== undefined || field.hasUrgent;
  }

  /** Makes it choose its target afresh, at its next update. */
  reconsider(): void {
    this.chooseAt = -Infinity;
    this.choice.release();
  }

  /** When its forecast is next to be renewed. */
  get predictAt(): number {
    return (this.engagement?.expectation.madeAt ?? Infinity) + PREDICT_INTERVAL;
  }

  /** One frame's work. The turret turns for `dt` seconds. Frames may be left out while there is nothing to fire. */
  update(dt: number, mayFire = true): FireOrder | undefined {
    const { context } = this;
    context.field.readMount(context.mount);
    this.think();
    const { engagement } = this;
    this.hold = engagement ? this.aim(engagement, dt) : "no-target";
    // A run's last shells would otherwise always get through.
    if (!(mayFire || (engagement && context.field.isMissile(engagement.target)))) this.hold = "cease-fire";
    if (this.windUp > 0) this.wind(dt);
    if (!engagement?.shot) return undefined;
    const order = this.hold ? undefined : this.fire(engagement, dt);
    if (!order) engagement.rehearse();
    return order;
  }

  /** After a shot: the next, if the gun is so fast that it is due in the same frame. */
  fireAgain(dt: number): FireOrder | undefined {
    const { engagement, context } = this;
    const { reloadState, field } = context;
    const isDue = reloadState.secondsLeft(field.time) === 0 && !reloadState.isEmpty && this.windUp === 0;
    const gap = reloadState.isInBurst(field.time) ? context.tactics.burstInterval : context.tactics.reload;
    if (!(engagement && isDue && gap < dt - SAME_TIME && (gap > 0 || reloadState.isInBurst(field.time))))
      return undefined;
    engagement.solve();
    const order = this.fire(engagement, dt);
    this.hold = null;
    return order;
  }

  /** Starts a wind-up once the aim is good or will be in time, and gives one up whose shot can no longer be taken. */
  private wind(dt: number): void {
    const { engagement, hold, windUp } = this;
    const { field, reloadState, turret } = this.context;
    const isLost = !engagement || hold === "cease-fire" || (engagement.fault ?? "tracking") !== "tracking";
    if (isLost) this.windingSince = undefined;
    else if (this.windingSince === undefined) {
      const isNearlyLaid =
        hold === "turning" && turret.secondsTo(this.turretControl.rendezvous?.goal ?? engagement.goal) <= windUp;
      if (!(hold === null || hold === "reloading" || isNearlyLaid) || field.time + SAME_TIME < this.readyAt) return;
      if (!engagement.clear()) {
        this.hold = engagement.fault;
        return;
      }
      // One that waited only for the frame counts from when it was due, or the rate of fire would sag.
      const due = reloadState.loadedAt - windUp;
      this.windingSince = field.time - due < dt ? Math.min(due, field.time) : field.time;
    }
    if (this.windingSince !== undefined && field.time + SAME_TIME < this.readyAt) this.hold = "winding-up";
  }

  /** Fires, unless a last look finds a fault. */
  private fire(engagement: Engagement, dt: number): FireOrder | undefined {
    const { context } = this;
    const launch = engagement.converge(context.reloadState.arrears(context.field.time, this.isRapid ? dt : 0));
    const { shot, target } = engagement;
    if (!(shot && engagement.clear())) {
      this.hold = engagement.fault;
      this.windingSince = undefined;
      if (this.hold === "overkill") this.chooseAt = -Infinity;
      return undefined;
    }
    const order = fire(context, target, shot, dt, engagement.hitChance, launch);
    engagement.fired(shot, order);
    this.lastFiredOn = engagement;
    this.windingSince = undefined;
    this.choice.release();
    const lastChance = context.reloadState.loadedAt - this.lead;
    if (isDoomed(context, engagement.target)) this.chooseAt = -Infinity;
    else this.chooseAt = this.isChoosy ? lastChance : Math.max(this.chooseAt, lastChance);
    return order;
  }

  /** Leaves the engagement with a solution for this very moment, or a fault. */
  private think(): void {
    const { field, reloadState, tactics } = this.context;
    const now = field.time + SAME_TIME;
    const reloadLeft = reloadState.secondsLeft(field.time);
    const foresight = Math.min(reloadLeft, this.lead);
    if (this.engagement && !mayEngage(this.context, this.engagement.target, foresight)) {
      this.engagement = undefined;
      this.chooseAt = -Infinity;
    }
    const current = this.engagement;
    // Its first look was made before it could tell how anything moves.
    const chooses =
      now >= this.chooseAt || (current?.fault === "tracking" && field.tracker(current.target).hasVelocity);
    if (current) this.refresh(current, chooses);
    if (!chooses) return;
    // A wind-up is for one target.
    if (this.windingSince !== undefined && current?.fault === null) {
      this.chooseAt = this.readyAt + CHOOSE_INTERVAL;
      return;
    }
    this.engagement = this.choice.choose(current, ARCS[tactics.arc], foresight);
    this.chooseAt = field.time + CHOOSE_INTERVAL;
    if (this.engagement?.fault !== null || reloadLeft === 0) return;
    // It has a target that will do. Looking again and again before it is loaded would only swing the turret about.
    const isEarly = reloadLeft > this.lead + CHOOSE_INTERVAL;
    this.chooseAt = reloadState.loadedAt + (isEarly ? -this.lead : this.isChoosy ? -this.windUp : CHOOSE_INTERVAL);
    if (this.chooseAt <= now) this.chooseAt = field.time + CHOOSE_INTERVAL;
  }

  private refresh(engagement: Engagement, chooses: boolean): void {
    const { field, reloadState, tactics } = this.context;
    const { madeAt, trackTime, forecast } = engagement.expectation;
    const now = field.time + SAME_TIME;
    const isLoaded = now >= reloadState.loadedAt;
    // Outcomes are dear to weigh, so until the shot that is done only each time the wait has halved.
    const mayWait = engagement.expectation.spread && !engagement.fault && 2 * now < madeAt + this.readyAt;
    const isStale =
      now >= this.predictAt ||
      forecast?.isKnown ||
      (isLoaded && madeAt < reloadState.loadedAt - SAME_TIME) ||
      // A forecast must not be older than the flight is long, or be one that takes a moving target to stand still.
      (isLoaded && engagement.flight < PREDICT_INTERVAL) ||
      engagement.expectation.lagsBehind ||
      engagement.expectation.isOvertaken ||
      field.tracker(engagement.target).joltTime > trackTime;
    // A plain shot that was clear will be checked again as it is fired. Any other may have a better way by now.
    const mayImprove = isLoaded || tactics.arc === "auto" || engagement.aimPoint !== ZERO;
    if (engagement.fault ? chooses || isStale : chooses && mayImprove) {
      // Once committed to the high arc, keep it until we fire. Otherwise allies crossing the low arc make the barrel flip between the two.
      const committed = tactics.arc === "auto" && engagement.arc === "high" && !engagement.fault && isLoaded;
      engagement.plan(committed ? HIGH_FIRST : ARCS[tactics.arc]);
    } else if (!engagement.fault && (!isStale || mayWait || engagement.predict())) engagement.solve();
  }

  private meetsInRange({ shot }: Engagement): boolean {
    const { mount, tactics } = this.context;
    const range = shot ? distance(shot.point, mount.pivot) : Number.NaN;
    return range >= tactics.minRange && range <= (tactics.maxRange ?? Infinity);
  }

  /** Turns the turret, and gives what still stands between it and firing. */
  private aim(engagement: Engagement, dt: number): HoldReason | null {
    const { field, reloadState, tactics } = this.context;
    const { turretControl } = this;
    const isAimed = turretControl.aim(engagement, dt);
    if (reloadState.isEmpty) return "no-ammo";
    if (engagement.fault) return engagement.fault;
    if (field.isMissile(engagement.target) && !this.meetsInRange(engagement)) return "no-target";
    if (field.time + SAME_TIME < this.choice.reactedAt) return "reacting";
    if (
      !isAimed &&
      engagement === this.lastFiredOn &&
      field.time + dt > reloadState.loadedAt + LAGGING * tactics.reload &&
      reloadState.secondsLeft(field.time) === 0
    )
      this.laggedAt = field.time;
    if (!isAimed && tactics.checks.laid) return turretControl.isOutrun && tactics.checks.ambush ? "waiting" : "turning";
    if (reloadState.secondsLeft(field.time) > 0) return "reloading";
    // If its velocity has just jumped, the next frame will tell a turn from a knock.
    const { isInDoubt, jolts } = field.tracker(engagement.target);
    return isInDoubt || (tactics.checks.knockBack && jolts.state === "jumped") ? "tracking" : null;
  }
}
