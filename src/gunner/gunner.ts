import type { Arc } from "../ballistics/options.ts";
import { clamp } from "../math/scalar.ts";
import type { HoldReason } from "../protocol/plan.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { GunnerSettings } from "../sim/gunnery/settings.ts";
import { TargetChoice } from "./choice.ts";
import type { GunnerContext } from "./context.ts";
import type { Engagement } from "./engagement.ts";
import { type FireOrder, fire } from "./shooting.ts";
import { mayEngage } from "./targets.ts";

/** Ticks between forecasts, and between looks for a better target. Tanks take turns, to spread the work. */
const THINK_INTERVAL = 6;
const CHOOSE_INTERVAL = 30;
/** Degrees: a gunner that rests wakes in time to turn this far before it is loaded. */
const READY_TURN = 100;
/** Radians a tick. A hull that turns faster than this carries a resting turret off its aim. */
const HULL_TURNING = 1e-3;
/** The most ticks that it rests while its hull turns, or while it is loaded and still laying. */
const FOLLOW_INTERVAL = 20;

const ARCS: Record<GunnerSettings["arc"], Arc[]> = { low: ["low"], high: ["high"], auto: ["low", "high"] };
const HIGH_FIRST: Arc[] = ["high", "low"];

/** Works one tank's gun: it chooses, predicts, solves, clears, lays and perhaps fires. */
export class Gunner {
  engagement: Engagement | undefined;
  /** Null on the tick that it fires. */
  hold: HoldReason | null = "no-target";
  /** Its latest shot. */
  order: FireOrder | undefined;
  private readonly choice: TargetChoice;
  private readonly arcs: Arc[];
  /** Ticks before it is loaded at which a resting gunner wakes to choose. */
  private readonly lead: number;
  private reactedTick = 0;
  private thinkTick = 0;
  private chooseTick = 0;

  constructor(readonly context: GunnerContext) {
    const { settings } = context;
    this.choice = new TargetChoice(context);
    this.arcs = ARCS[settings.solver === "exact" || settings.solver === "drag" ? settings.arc : "low"];
    this.lead = Math.ceil((READY_TURN / settings.turnRate + settings.reaction) * TICKS_PER_SECOND);
  }

  /** A `watched` gunner is called on every tick, and keeps its plan fresh. Another need not be until its `wakeTick`. */
  update(mayFire: boolean, watched: boolean): FireOrder | undefined {
    const { field, gun, reloadState } = this.context;
    gun.followHull(field.tanks);
    // With a firing delay, the barrel stays as it was laid until the shell has left.
    if (
      (this.order && field.tick <= this.order.dueTick) ||
      (!watched && field.tick < reloadState.loadedTick - this.lead)
    ) {
      this.hold = "reloading";
      return undefined;
    }
    this.think(watched);
    const { engagement } = this;
    this.hold = engagement ? this.aim(engagement) : "no-target";
    if (!watched && field.tick < reloadState.loadedTick && engagement?.fault === null)
      gun.setGoal(engagement.goalAfter(reloadState.secondsLeft(field.tick)));
    if (!mayFire) this.hold = "cease-fire";
    if (this.hold || !engagement?.shot) return undefined;
    if (!engagement.clear()) {
      this.hold = engagement.fault;
      return undefined;
    }
    engagement.fired(engagement.shot);
    this.order = fire(this.context, engagement.target, engagement.shot);
    gun.stop();
    return this.order;
  }

  /** The next tick on which it has more to do than let its turret turn. */
  get wakeTick(): number {
    const { field, gun, reloadState } = this.context;
    const { tick } = field;
    const { engagement, order } = this;
    if (order && tick < order.dueTick) return order.dueTick;
    if (tick === order?.dueTick || tick < reloadState.loadedTick - this.lead)
      return Math.max(tick + 1, reloadState.loadedTick - this.lead);
    if (!engagement || reloadState.isEmpty) return this.chooseTick;
    if (engagement.fault || this.hold === "cease-fire") return this.thinkTick;
    const ready = Math.max(reloadState.loadedTick, this.reactedTick);
    const laid = tick + Math.floor(gun.secondsToTurn(engagement.goal) * TICKS_PER_SECOND);
    if (tick >= ready) return clamp(laid, tick + 1, tick + FOLLOW_INTERVAL);
    return Math.abs(field.tanks.turned(gun.tank)) > HULL_TURNING ? Math.min(ready, tick + FOLLOW_INTERVAL) : ready;
  }

  private think(watched: boolean): void {
    const { field, gun, reloadState, settings } = this.context;
    const { tick } = field;
    const nextTurn = (interval: number): number => tick + interval - ((tick + gun.tank) % interval);
    const reloadLeft = reloadState.secondsLeft(tick);
    // One that rests has no time to change its mind, so it takes only a target that will be in range when it is loaded.
    const foresight = watched ? 0 : reloadLeft;
    if (this.engagement && !mayEngage(this.context, this.engagement.target, foresight)) {
      this.engagement = undefined;
      this.chooseTick = 0;
    }
    const before = this.engagement;
    const chooses = tick >= this.chooseTick;
    const due = chooses || tick >= this.thinkTick || tick === reloadState.loadedTick;
    this.thinkTick = nextTurn(THINK_INTERVAL);
    if (before && due && !watched && before.isSound && !(chooses && this.arcs.length > 1)) {
      // Its arc was clear when last swept, and will be swept again as it fires.
      before.predict();
      if (chooses) before.aimNow();
    } else if (before && due) {
      // A loaded gun that has started up to a lob sees it through, or passing traffic would keep it nodding.
      const committed =
        settings.arc === "auto" && before.arc === "high" && !before.fault && tick > reloadState.loadedTick;
      before.think(committed ? HIGH_FIRST : this.arcs, watched);
    }
    if (!chooses) return;
    this.engagement = this.choice.choose(before, this.arcs, reloadLeft, watched);
    if (this.engagement !== before) this.reactedTick = tick + Math.round(settings.reaction * TICKS_PER_SECOND);
    const settled = foresight > 0 && this.engagement?.fault === null;
    this.chooseTick = settled ? reloadState.loadedTick + CHOOSE_INTERVAL : nextTurn(CHOOSE_INTERVAL);
  }

  /** Turns the turret for one tick, and gives what still stands between it and firing. */
  private aim(engagement: Engagement): HoldReason | null {
    const { field, gun, reloadState, settings } = this.context;
    // In a long turn the goal is where the aim will be on arrival, and stays put.
    const turningAhead = (engagement.shot?.delay ?? 0) > 0;
    if (!engagement.fault && !turningAhead) engagement.aimNow();
    const laid = gun.turnTowards(engagement.goal) && !turningAhead;
    if (reloadState.isEmpty) return "no-ammo";
    if (engagement.fault) return engagement.fault;
    if (field.tick < this.reactedTick) return "reacting";
    if (!laid && settings.checks.laid) return "laying";
    return field.tick < reloadState.loadedTick ? "reloading" : null;
  }
}
