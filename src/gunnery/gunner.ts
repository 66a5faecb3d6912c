import type { Arc } from "../ballistics/options.ts";
import type { HoldReason } from "../protocol/plan.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import { TargetChoice } from "./choice.ts";
import type { Crew } from "./crew.ts";
import type { Engagement } from "./engagement.ts";
import type { GunnerSettings } from "./settings.ts";
import { type FireOrder, fire } from "./shooting.ts";
import { mayEngage } from "./targets.ts";

/** Ticks between forecasts, and between looks for a better target. Tanks take turns, to spread the work. */
const THINK_INTERVAL = 6;
const CHOOSE_INTERVAL = 30;

const ARCS: Record<GunnerSettings["arc"], Arc[]> = { low: ["low"], high: ["high"], auto: ["low", "high"] };
const HIGH_FIRST: Arc[] = ["high", "low"];

/** Works one tank's gun: each tick it chooses, predicts, solves, clears, lays and perhaps fires. */
export class Gunner {
  engagement: Engagement | undefined;
  /** Null on the tick that it fires. */
  hold: HoldReason | null = "no-target";
  /** Its latest shot. */
  order: FireOrder | undefined;
  private readonly choice: TargetChoice;
  private readonly arcs: Arc[];
  private reactedTick = 0;
  private mustChoose = true;

  constructor(readonly crew: Crew) {
    const { settings } = crew;
    this.choice = new TargetChoice(crew);
    this.arcs = ARCS[settings.solver === "exact" || settings.solver === "drag" ? settings.arc : "low"];
  }

  update(mayFire: boolean): FireOrder | undefined {
    const { field, gun } = this.crew;
    gun.followHull(field.tanks);
    // With a firing delay, the barrel stays as it was laid until the shell has left.
    if (this.order && field.tick <= this.order.dueTick) {
      this.hold = "reloading";
      return undefined;
    }
    this.think();
    const { engagement } = this;
    this.hold = engagement ? this.lay(engagement) : "no-target";
    if (!mayFire) this.hold = "cease-fire";
    if (this.hold || !engagement?.shot) return undefined;
    if (!engagement.clear()) {
      this.hold = engagement.fault;
      return undefined;
    }
    engagement.fired(engagement.shot);
    this.order = fire(this.crew, engagement.target, engagement.shot);
    return this.order;
  }

  private think(): void {
    const { field, gun, breech, settings } = this.crew;
    const turn = field.tick + gun.tank;
    if (this.engagement && !mayEngage(this.crew, this.engagement.target)) {
      this.engagement = undefined;
      this.mustChoose = true;
    }
    const before = this.engagement;
    const chooses = this.mustChoose || turn % CHOOSE_INTERVAL === 0;
    if (before && (chooses || turn % THINK_INTERVAL === 0 || field.tick === breech.loadedTick)) {
      // A loaded gun that has started up to a lob sees it through, or passing traffic would keep it nodding.
      const committed =
        settings.arc === "auto" && before.arc === "high" && !before.fault && field.tick > breech.loadedTick;
      before.think(committed ? HIGH_FIRST : this.arcs);
    }
    if (!chooses) return;
    this.mustChoose = false;
    this.engagement = this.choice.choose(before, this.arcs, breech.secondsLeft(field.tick));
    if (this.engagement !== before) this.reactedTick = field.tick + Math.round(settings.reaction * TICKS_PER_SECOND);
  }

  /** Turns the turret for one tick, and gives what still stands between it and firing. */
  private lay(engagement: Engagement): HoldReason | null {
    const { field, gun, breech, settings } = this.crew;
    // In a long turn the goal is where the aim will be on arrival, and stays put.
    const turningAhead = (engagement.shot?.delay ?? 0) > 0;
    if (!engagement.fault && !turningAhead) engagement.aimNow();
    const laid = gun.turnTowards(engagement.goal) && !turningAhead;
    if (breech.isEmpty) return "no-ammo";
    if (engagement.fault) return engagement.fault;
    if (field.tick < this.reactedTick) return "reacting";
    if (!laid && settings.checks.laid) return "laying";
    return field.tick < breech.loadedTick ? "reloading" : null;
  }
}
