import { limitAngles } from "../../ballistics/mount/limits.ts";
import { reject } from "../../ballistics/validate.ts";
import { createRandom, type Random } from "../../math/random.ts";
import { addScaled, clone, copy, length, type Vec3 } from "../../math/vec3.ts";
import type { Aim, FiredShot, Gunner, GunnerOptions } from "../api.ts";
import type { Bounds } from "../battlefield.ts";
import { createContext, createGun } from "../context.ts";
import { FireControl } from "../fire-control.ts";
import type { FireOrder } from "../mount/firing.ts";
import { type GunnerConfig, type Kit, readOptions } from "../options.ts";
import { AimReport } from "./aim-report.ts";
import * as Flag from "./flag.ts";
import type { GunnerFrame } from "./frame.ts";
import { ListBattlefield } from "./list-battlefield.ts";
import type { Senses } from "./sensors.ts";
import { SquadState } from "./squad.ts";
import { QUARANTINE } from "./units.ts";

/** The options that a game may change in every frame. The others are then spared from being read again. */
const LIGHT_OPTIONS = ["position", "rotation", "velocity", "focus", "holdFire"];

/** The most shells that a gun fires in one frame. */
const MOST_SHOTS = 1000;

const NO_SHOTS: readonly FiredShot[] = /* @__PURE__ */ Object.freeze([]);

/** With no seed, gunners err apart: by their turn in their squad, and by the metre on which each stands when it first errs. */
function errorsOf(member: Member, pivot: Vec3, turn: number): Random {
  let [random, seed]: [Random?, number?] = [];
  const stream = (): Random => {
    if (seed !== member.config.seed) random = undefined;
    seed = member.config.seed;
    random ??=
      seed === undefined ? createRandom(turn, [pivot.x, pivot.y, pivot.z].map(Math.round).join()) : createRandom(seed);
    return random;
  };
  return { between: (least, most) => stream().between(least, most), normal: () => stream().normal() };
}

/** A gunner in somebody's game. Its squad may run it, or the game may: either way it takes the same `step`. */
export class Member implements Gunner {
  readonly squad: SquadState;
  readonly control: FireControl;
  readonly field: ListBattlefield;
  readonly seat: number;
  config: GunnerConfig;
  /** Whether it has a `position`, so that its squad runs it. */
  isPlaced = false;
  /** The frame of its latest step, and the shots that it fired then. */
  steppedIn = -1;
  fired: readonly FiredShot[] = NO_SHOTS;
  holdsFire = false;
  steppedAt: number;
  private isDisposed = false;
  private readonly ownsSquad: boolean;
  private readonly report: AimReport;

  constructor(
    options: GunnerOptions<never>,
    private readonly kit: Kit,
  ) {
    const config = readOptions(options, kit);
    const { squad = new SquadState(), readyAfter = 0 } = options;
    if (!(squad instanceof SquadState)) reject("squad", "what createSquad returns", squad);
    squad.checkPlane(options.plane !== undefined);
    this.config = config;
    this.squad = squad;
    this.ownsSquad = squad !== options.squad;
    this.steppedAt = squad.time;
    this.field = new ListBattlefield(squad, this.sensesOf(config));
    const gun = createGun(config.tactics, config.ballistics, config.solver);
    const random = errorsOf(this, gun.mount.pivot, squad.joined);
    this.control = new FireControl(createContext(this.field, gun, squad.time + readyAfter, random));
    this.report = new AimReport(this);
    this.control.isRapid = true;
    this.adopt(config, options);
    this.applyLight(options);
    if (!this.field.mount.isUsable) reject("position, rotation and velocity", "finite", "a NaN or an infinity");
    this.seat = squad.join(this);
    this.point(options);
  }

  get aim(): Aim {
    return this.report.onDemand();
  }

  update<Id>(dt: number, frame: GunnerFrame<Id>): Aim<Id> {
    const { squad, report } = this;
    this.checkInUse("update");
    if (typeof dt !== "number") reject("dt", "a number of seconds", dt);
    if (this.ownsSquad) squad.update(dt);
    else if (dt > 0 && squad.frame === this.steppedIn)
      throw new RangeError(
        "squad.update(dt) must be called once a frame, before the update of any gunner in the squad",
      );
    try {
      squad.read(frame);
      this.field.mount.read(frame);
      report.watch();
      this.step(dt >= 0 && dt < Infinity);
    } finally {
      squad.endReading();
    }
    return report.describe() as Aim<Id>;
  }

  configure(changes: GunnerOptions<never>): void {
    const { control, squad, seat } = this;
    this.checkInUse("configure");
    if (typeof changes !== "object" || changes === null) reject("options", "an object", changes);
    if (Object.keys(changes).every((name) => LIGHT_OPTIONS.includes(name))) {
      if (this.applyLight(changes)) squad.schedule.alert(seat);
      return;
    }
    if ((changes.squad ?? squad) !== squad) reject("squad", "the one that the gunner was made with", "another");
    const before = this.config.given;
    const config = readOptions({ ...before, ...changes }, this.kit);
    const { reloadState } = control.context;
    squad.checkPlane(config.given.plane !== undefined);
    this.applyLight(changes);
    squad.schedule.halt(seat, squad.time, control);
    this.adopt(config, changes);
    if (config.given.windUp !== before.windUp) control.windingSince = undefined;
    if (changes.ammo !== undefined) reloadState.restock();
    if (config.given.reload !== before.reload) reloadState.hasten();
    if (changes.readyAfter !== undefined) reloadState.loadedAt = squad.time + changes.readyAfter;
    // Its plan may no longer be one that these options allow.
    if (control.engagement) control.engagement.fault = "tracking";
    if (config.given.priority !== before.priority) control.reconsider();
    this.point(changes);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.isPlaced = false;
    this.report.freeze();
    this.squad.leave(this, this.seat);
  }

  /** Its part in a frame, while its squad is reading the world. */
  step(isTimed = true): readonly FiredShot[] {
    const { squad, control, field, seat, report } = this;
    const { time, dt, schedule } = squad;
    const { mount } = field;
    // A turret stands still through frames that its gunner has no part in, and its target's number may be another's by now.
    if (this.steppedIn < squad.frame - 1) {
      schedule.halt(seat, this.steppedAt, control);
      schedule.alert(seat);
      if (time - this.steppedAt > QUARANTINE) control.engagement = undefined;
    }
    const turnsFor = this.steppedIn === squad.frame ? 0 : dt;
    const elapsed = time - this.steppedAt;
    this.steppedIn = squad.frame;
    this.steppedAt = time;
    this.fired = NO_SHOTS;
    if (!(isTimed && squad.isTimed && mount.isUsable)) {
      schedule.alert(seat);
      report.spoil();
      return NO_SHOTS;
    }
    squad.introduce(field.senses);
    const isRestless = mount.advance(time, elapsed);
    const wakes = this.isDisturbed() || isRestless || schedule.isDue(seat, time);
    if (wakes) {
      mount.wake(time);
      const order = schedule.wake(seat, control, turnsFor, !this.holdsFire);
      if (order) this.fired = this.volleyFrom(order, turnsFor);
      squad.sensors.reschedule();
    }
    report.look(wakes);
    return this.fired;
  }

  /** Whether its target has gone or been jolted, or one has come where there was none. */
  private isDisturbed(): boolean {
    const { control, field, squad } = this;
    const { engagement } = control;
    const { units } = squad;
    if (!engagement) {
      const { minRange, maxRange = Infinity } = control.context.tactics;
      if (field.hasEnemyBetween(minRange, maxRange)) control.chooseAt = -Infinity;
      return control.chooseAt === -Infinity;
    }
    const { target } = engagement;
    if (!units.isListed(target, Flag.ALIVE) || units.has(target, Flag.JUMPED)) return true;
    return units.has(target, Flag.JOLTED) && !units.has(target, Flag.HAS_PATH) && !units.isRough(target);
  }

  /** A frame's first shot, and any more that are due in it. */
  private volleyFrom(first: FireOrder, dt: number): FiredShot[] {
    const { control } = this;
    const shots = [this.shotOf(first)];
    while (control.isRapid && shots.length < MOST_SHOTS) {
      const order = control.fireAgain(dt);
      if (!order) break;
      shots.push(this.shotOf(order));
    }
    return shots;
  }

  private shotOf({ plan, direction, muzzleSpeed, target, launch, hitChance = 0 }: FireOrder): FiredShot {
    const { mount, solverInput } = this.control.context;
    const { space, ids } = this.squad.units;
    if (launch) copy(plan.start, launch.start);
    else addScaled(plan.start, mount.pivot, direction, solverInput.barrelLength);
    addScaled(plan.velocity, mount.velocity, direction, muzzleSpeed);
    if (length(mount.velocity) > 0) plan.inheritedVelocity = clone(mount.velocity);
    if (solverInput.barrelLength > 0) Object.assign(plan, { barrelLength: solverInput.barrelLength });
    space.shotOut(plan, this.field.mount.depth);
    return Object.assign(plan, {
      hitChance,
      direction: space.vectorOut(direction),
      target: ids[target],
      age: launch?.age ?? 0,
    });
  }

  private sensesOf({ createModel, sensor, seed = 1 }: GunnerConfig, bounds?: Bounds): Senses {
    const { sensors, units } = this.squad;
    const random = (unit: number): Random => createRandom(seed, "sensor", units.keyOf(unit));
    return { trackers: sensors.withQuality({ ...sensor, random }), createModel, bounds };
  }

  /** Places that are among the `changes` are in the game's coordinates as they are now. Any others stay where they were. */
  private adopt(config: GunnerConfig, changes: GunnerOptions<never>): void {
    const { field, control, squad } = this;
    const { context } = control;
    const { units } = squad;
    const { space } = units;
    const { priority } = config.given;
    const { bounds } = config;
    const { minHeight, wind } = config.ballistics;
    const placed = bounds && { min: space.pointIn(clone(bounds.min)), max: space.pointIn(clone(bounds.max)) };
    const floor = minHeight === undefined ? undefined : minHeight + space.origin.y;
    this.config = config;
    field.senses = this.sensesOf(config, "bounds" in changes ? placed : field.bounds);
    context.solver = config.solver;
    Object.assign(context.solverInput, config.ballistics, {
      minHeight: "minHeight" in changes ? floor : context.solverInput.minHeight,
      wind: wind && space.vectorIn(clone(wind)),
    });
    Object.assign(context.tactics, config.tactics).priority =
      typeof priority !== "function"
        ? priority
        : (unit) => {
            const worth = priority(units.stateOf(unit) as never);
            if (typeof worth !== "number") reject("What priority returns", "a number", worth);
            return Number.isNaN(worth) ? -Infinity : worth;
          };
  }

  /** Says whether the gunner has new orders. */
  private applyLight(options: GunnerOptions<never>): boolean {
    const { field, control, holdsFire } = this;
    const { holdFire = false, focus } = options;
    if (typeof holdFire !== "boolean") reject("holdFire", "true or false", holdFire);
    field.mount.change(options);
    if ("position" in options) this.isPlaced = options.position !== undefined;
    if ("holdFire" in options) this.holdsFire = holdFire;
    const refocuses = "focus" in options && focus !== field.focus;
    if (refocuses) {
      field.focus = focus;
      control.reconsider();
    }
    return refocuses || holdsFire !== this.holdsFire;
  }

  /** Puts the barrel at the angles that are given, within its limits, and wakes the gunner. */
  private point({ yaw, elevation }: GunnerOptions<never>): void {
    const { turret, tactics } = this.control.context;
    limitAngles(turret, { yaw: yaw ?? turret.yaw, elevation: elevation ?? turret.elevation }, tactics);
    this.squad.schedule.seat(this.seat, this.control);
    this.report.forget();
  }

  private checkInUse(method: string): void {
    if (this.isDisposed) throw new RangeError(`${method} cannot be called on a gunner that has been disposed of`);
  }
}
