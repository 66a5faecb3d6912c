import type { Solution } from "../ballistics/index.ts";
import type { Arc } from "../ballistics/options.ts";
import { cloneSolution } from "../ballistics/shot.ts";
import { distance, type Vec3, vec3 } from "../math/vec3.ts";
import type { HoldReason } from "../protocol/plan.ts";
import { TICK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Battlefield } from "./battlefield.ts";
import { TargetChoice } from "./choice.ts";
import type { Crew } from "./crew.ts";
import type { Engagement } from "./engagement.ts";
import { Gun } from "./gun.ts";
import { createRandom } from "./random.ts";
import type { Sensors } from "./sensor.ts";
import type { GunnerSettings } from "./settings.ts";
import { mayEngage } from "./targets.ts";

/** A shot as fired: along the barrel as it really points, which dispersion or an unlaid turret sets apart from the plan. */
export type FireOrder = { target: number; plan: Solution; direction: Vec3; muzzleSpeed: number };

/** Ticks between forecasts, and between looks for a better target. Tanks take turns, to spread the work. */
const THINK_INTERVAL = 6;
const CHOOSE_INTERVAL = 30;

const ARCS: Record<GunnerSettings["arc"], Arc[]> = { low: ["low"], high: ["high"], auto: ["low", "high"] };
const HIGH_FIRST: Arc[] = ["high", "low"];

/** Works one tank's gun: each tick it chooses, predicts, solves, clears, lays and perhaps fires. */
export class Gunner {
  readonly crew: Crew;
  engagement: Engagement | undefined;
  /** Null on the tick that it fires. */
  hold: HoldReason | null = "no-target";
  private readonly choice: TargetChoice;
  private readonly arcs: Arc[];
  private loadedTick = 0;
  private reactedTick = 0;
  private mustChoose = true;

  constructor(tank: number, settings: GunnerSettings, field: Battlefield, sensors: Sensors, seed: number) {
    this.crew = {
      field,
      settings,
      gun: new Gun(tank, settings.turnRate),
      enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
      allies: sensors.withQuality(0, 0),
      random: createRandom(seed, "gunner", tank),
    };
    this.choice = new TargetChoice(this.crew);
    this.arcs = ARCS[settings.solver === "exact" || settings.solver === "drag" ? settings.arc : "low"];
  }

  /** Seconds. */
  get reloadLeft(): number {
    return Math.max(0, this.loadedTick - this.crew.field.tick) * TICK;
  }

  update(mayFire: boolean): FireOrder | undefined {
    const { field, gun } = this.crew;
    gun.followHull(field.tanks);
    this.think();
    const { engagement } = this;
    this.hold = engagement ? this.lay(engagement) : "no-target";
    if (!mayFire) this.hold = "cease-fire";
    if (this.hold || !engagement?.shot) return undefined;
    if (engagement.clear()) return this.fire(engagement, engagement.shot);
    this.hold = engagement.fault;
    return undefined;
  }

  private think(): void {
    const { field, gun, settings } = this.crew;
    const turn = field.tick + gun.tank;
    if (this.engagement && !mayEngage(this.crew, this.engagement.target)) {
      this.engagement = undefined;
      this.mustChoose = true;
    }
    const before = this.engagement;
    const chooses = this.mustChoose || turn % CHOOSE_INTERVAL === 0;
    if (before && (chooses || turn % THINK_INTERVAL === 0 || field.tick === this.loadedTick)) {
      // A loaded gun that has started up to a lob sees it through, or passing traffic would keep it nodding.
      const committed =
        settings.arc === "auto" && before.arc === "high" && !before.fault && field.tick > this.loadedTick;
      before.think(committed ? HIGH_FIRST : this.arcs);
    }
    if (!chooses) return;
    this.mustChoose = false;
    this.engagement = this.choice.choose(before, this.arcs, this.reloadLeft);
    if (this.engagement !== before) this.reactedTick = field.tick + Math.round(settings.reaction * TICKS_PER_SECOND);
  }

  /** Turns the turret for one tick, and gives what still stands between it and firing. */
  private lay(engagement: Engagement): HoldReason | null {
    const { field, gun, settings } = this.crew;
    // In a long turn the goal is where the aim will be on arrival, and stays put.
    const turningAhead = (engagement.shot?.delay ?? 0) > 0;
    if (!engagement.fault && !turningAhead) engagement.aimNow();
    const laid = gun.turnTowards(engagement.goal) && !turningAhead;
    if (engagement.fault) return engagement.fault;
    if (field.tick < this.reactedTick) return "reacting";
    if (!laid && settings.checks.laid) return "laying";
    return field.tick < this.loadedTick ? "reloading" : null;
  }

  private fire(engagement: Engagement, shot: Solution): FireOrder {
    const { field, gun, settings, random } = this.crew;
    this.loadedTick = field.tick + Math.max(1, Math.round(settings.reload * TICKS_PER_SECOND));
    engagement.fired(shot);
    const scatter = (): number => (settings.dispersion > 0 ? settings.dispersion * random.normal() : 0);
    return {
      target: engagement.target,
      plan: cloneSolution(shot),
      direction: gun.direction(vec3(), scatter(), scatter()),
      muzzleSpeed: distance(shot.velocity, gun.inheritedVelocity),
    };
  }
}
