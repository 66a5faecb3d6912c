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
  readonly choice: TargetChoice;
  readonly turretControl: TurretControl;

  constructor(readonly context: GunnerContext) {
    this.choice = new TargetChoice(context);
    this.turretControl = new TurretControl(context);
  }

  /** Seconds before it is loaded at which it settles on a target. */
  private get lead(): number {
    const { turnRate, reaction } = this.context.tactics;
    return READY_TURN / turnRate + reaction;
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
    if (!engagement?.shot) return undefined;
    if (!(this.hold || engagement.clear())) {
      this.hold = engagement.fault;
      if (this.hold === "overkill") this.chooseAt = -Infinity;
    }
    if (this.hold) {
      engagement.rehearse();
      return undefined;
    }
    const order = fire(context, engagement.target, engagement.shot, dt, engagement.hitChance);
    engagement.fired(engagement.shot);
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
    this.engagement = this.choice.choose(current, ARCS[tactics.arc], foresight);
    this.chooseAt = field.time + CHOOSE_INTERVAL;
    if (this.engagement?.fault !== null || reloadLeft === 0) return;
    // It has a target that will do. Looking again and again before it is loaded would only swing the turret about.
    const isEarly = reloadLeft > this.lead + CHOOSE_INTERVAL;
    this.chooseAt = reloadState.loadedAt + (isEarly ? -this.lead : this.isChoosy ? 0 : CHOOSE_INTERVAL);
  }

  private refresh(engagement: Engagement, chooses: boolean): void {
    const { field, reloadState, tactics } = this.context;
    const { madeAt, trackTime, forecast } = engagement.expectation;
    const now = field.time + SAME_TIME;
    const isLoaded = now >= reloadState.loadedAt;
    const isDue =
      now >= this.predictAt ||
      forecast?.isKnown ||
      (isLoaded && madeAt < reloadState.loadedAt - SAME_TIME) ||
      field.tracker(engagement.target).joltTime > trackTime;
    // A plain shot that was clear will be checked again as it is fired. Any other may have a better way by now.
    const mayImprove = isLoaded || tactics.arc === "auto" || engagement.aimPoint !== ZERO;
    if (engagement.fault ? chooses || isDue : chooses && mayImprove) {
      // Once committed to the high arc, keep it until we fire. Otherwise allies crossing the low arc make the barrel flip between the two.
      const committed = tactics.arc === "auto" && engagement.arc === "high" && !engagement.fault && isLoaded;
      engagement.plan(committed ? HIGH_FIRST : ARCS[tactics.arc]);
    } else if (!engagement.fault && (!isDue || engagement.predict())) engagement.solve();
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
    if (!isAimed && tactics.checks.laid) return turretControl.isOutrun && tactics.checks.ambush ? "waiting" : "turning";
    if (reloadState.secondsLeft(field.time) > 0) return "reloading";
    // Its velocity has just jumped, and the next frame will tell a turn from a knock.
    return tactics.checks.knockBack && field.tracker(engagement.target).jolts.state === "jumped" ? "tracking" : null;
  }
}
