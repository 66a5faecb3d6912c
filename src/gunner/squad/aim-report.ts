import { unwrapYaw } from "../../ballistics/mount/limits.ts";
import { cloneSolution } from "../../ballistics/shot.ts";
import { clone, length, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Aim, FiredShot, PlannedShot } from "../api.ts";
import type { Engagement } from "../engagement.ts";
import type { FireControl } from "../fire-control.ts";
import type { HoldReason } from "../hold.ts";
import type { ListBattlefield } from "./list-battlefield.ts";
import type { SquadState } from "./squad.ts";

/** A gunner as its latest step has left it. */
type Reported = {
  readonly squad: SquadState;
  readonly control: FireControl;
  readonly field: ListBattlefield;
  readonly seat: number;
  readonly steppedAt: number;
  readonly fired: readonly FiredShot[];
};

/** Seconds between sweeps of a plan that is only being watched. */
const SWEEP_INTERVAL = 0.1;

/** An aim whose `plan` is worked out only if it is read, so that turning hundreds of turrets costs next to nothing. */
class LazyAim implements Omit<Aim, "plan"> {
  static readonly #planProperty: PropertyDescriptor = {
    enumerable: true,
    get(this: LazyAim) {
      if (this.#plan === undefined) this.#plan = this.#report.watch().plan();
      return this.#plan;
    },
  };
  readonly #report: AimReport;
  #plan: PlannedShot | null | undefined;

  constructor(
    report: AimReport,
    public yaw: number,
    public elevation: number,
    public angle: number,
    public shots: readonly FiredShot[],
    public fire: FiredShot | null,
    public hold: HoldReason | null,
    public target: unknown,
    public blockedAt: Vec3 | null,
    public loaded: number,
    public windUp: number,
  ) {
    this.#report = report;
    Object.defineProperty(this, "plan", LazyAim.#planProperty);
  }
}

/** Tells a game what one gunner is doing. A watched gunner's plan is renewed in every frame, on a copy, even as it sleeps. */
export class AimReport {
  /** The frame in which its plan was last asked for. */
  private watchedIn = -Infinity;
  private shown: Engagement | undefined;
  /** The plan's. It is worked out while the game's own functions can still be called. */
  private chance = 0;
  private isSpoiled = false;
  private latest: Aim | undefined;
  private isFrozen = false;
  private sweep: Pick<Engagement, "target" | "fault" | "blockedAt"> & { beat: number } = {
    target: -1,
    fault: null,
    blockedAt: null,
    beat: 0,
  };

  constructor(private readonly member: Reported) {}

  watch(): this {
    this.watchedIn = this.member.squad.frame;
    return this;
  }

  /** Call it after each step, while the squad is still reading the world. */
  look(isAwake: boolean): void {
    const { control, fired, squad } = this.member;
    const { engagement } = control;
    this.latest = undefined;
    this.isSpoiled = false;
    this.shown = engagement;
    if (isAwake) this.chance = engagement?.hitChance ?? 0;
    const isWatched = this.watchedIn >= squad.frame - 1;
    if (!(isWatched && engagement?.shot) || fired.length > 0 || (isAwake && engagement.fault)) return;
    const { field, mount } = control.context;
    field.readMount(mount);
    const twin = engagement.preview();
    this.shown = twin;
    this.chance = twin.hitChance;
    if (twin.fault) return;
    // Gunners sweep out of step, each on a beat of its own that does not depend on when the watching began.
    const beat = Math.floor(field.time / SWEEP_INTERVAL + this.member.seat / 7);
    if (this.sweep.target !== twin.target || this.sweep.beat !== beat) {
      twin.clear();
      this.sweep = { target: twin.target, fault: twin.fault, blockedAt: twin.blockedAt, beat };
    }
    twin.fault = this.sweep.fault;
    twin.blockedAt = this.sweep.blockedAt;
  }

  /** This frame's input was unusable. */
  spoil(): void {
    this.latest = undefined;
    this.isSpoiled = true;
  }

  /** The gunner has changed since its last step. */
  forget(): void {
    this.latest = undefined;
  }

  /** Its seat will be another's, so its aim stays as it is now. */
  freeze(): void {
    this.latest = {
      ...this.onDemand(),
      shots: [],
      fire: null,
      windUp: 0,
      hold: "no-target",
      target: null,
      plan: null,
      blockedAt: null,
    };
    this.isFrozen = true;
  }

  onDemand(): Aim {
    if (this.latest) return this.latest;
    const { control, fired, squad, seat, steppedAt } = this.member;
    const { turrets } = squad.schedule;
    const { tactics, reloadState } = control.context;
    const { shown } = this;
    const yaw = unwrapYaw(turrets.yawAt(seat, steppedAt), tactics.yawLimits);
    const { windingSince } = control;
    const wound = windingSince === undefined ? 0 : Math.min(1, (steppedAt - windingSince) / tactics.windUp);
    this.latest = new LazyAim(
      this,
      yaw,
      turrets.elevationAt(seat, steppedAt),
      yaw,
      fired,
      fired.length > 0 ? fired[0] : null,
      this.hold(),
      shown ? squad.units.idOf(shown.target) : null,
      shown?.blockedAt ? squad.units.space.pointOut(clone(shown.blockedAt), this.member.field.mount.depth) : null,
      reloadState.fractionLoaded(squad.time),
      fired.length > 0 && tactics.windUp > 0 ? 1 : wound,
    ) as Omit<Aim, "plan"> as Aim;
    return this.latest;
  }

  /** The same, as plain data. */
  describe(): Aim {
    const { yaw, elevation, angle, shots, fire, hold, target, blockedAt, loaded, windUp } = this.onDemand();
    this.latest = { yaw, elevation, angle, shots, fire, hold, target, plan: this.plan(), blockedAt, loaded, windUp };
    return this.latest;
  }

  plan(): PlannedShot | null {
    const { shown } = this;
    if (!shown?.shot || this.isFrozen) return null;
    const { squad, field } = this.member;
    const { space } = squad.units;
    const plan = cloneSolution(shown.shot);
    const way = subtract(vec3(), plan.velocity, field.mount.velocity);
    space.shotOut(plan, field.mount.depth);
    return Object.assign(plan, {
      hitChance: this.chance,
      direction: space.vectorOut(scale(way, way, 1 / (length(way) || 1))),
    });
  }

  private hold(): HoldReason | null {
    const { control, fired, squad, seat } = this.member;
    const { hold, context } = control;
    if (this.isSpoiled) return "bad-input";
    if (fired.length > 0) return null;
    if (!this.shown || hold === "cease-fire") return hold;
    if (context.reloadState.isEmpty) return "no-ammo";
    const hasArrived = hold === "turning" && squad.schedule.turrets.isStill(seat, squad.time);
    const isReloading = hold === null || (hasArrived && context.reloadState.secondsLeft(squad.time) > 0);
    return this.shown.fault ?? (isReloading ? "reloading" : hold);
  }
}
