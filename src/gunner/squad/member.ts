import { cloneSolution, type Solution } from "../../ballistics/shot.ts";
import { createRandom, type Random } from "../../math/random.ts";
import { addScaled, type Vec3 } from "../../math/vec3.ts";
import { isUsable } from "../../tracking/input.ts";
import { createContext, createGun } from "../context.ts";
import { FireControl } from "../fire-control.ts";
import type { FireOrder } from "../mount/firing.ts";
import type { GunnerFrame } from "./frame.ts";
import { FrameBattlefield } from "./list-battlefield.ts";
import type { HoldReason } from "../hold.ts";
import { type GunnerOptions, readOptions } from "../options.ts";
import { type Contact, SquadState } from "./squad.ts";

/** A solution, and the chance from 0 to 1 that it hits the target directly if nothing is in its way. */
export type PlannedShot = Solution & { hitChance: number };

/** A shot as it leaves the barrel: spawn a shell at `start` with `velocity`. `point` and `time` are as planned. */
export type FiredShot<Id = unknown> = PlannedShot & { target: Id };

/** What a gunner made of one frame. It is the caller's to keep. */
export type Aim<Id = unknown> = {
  /** Degrees: where the barrel is now, in the mount's frame. */
  yaw: number;
  elevation: number;
  /** The shot, in the frame that fires one. */
  fire: FiredShot<Id> | null;
  /** Why it is not firing; null when it is. */
  hold: HoldReason | null;
  target: Id | null;
  /** The shot that it would fire now, even one that is blocked. */
  plan: PlannedShot | null;
  /** Where that shot is blocked, if it is. */
  blockedAt: Vec3 | null;
  /** 0 just after a shot, 1 when loaded. */
  loaded: number;
};

export type Gunner = {
  /** Call it once a frame, with the seconds since the last. */
  update<Id>(dt: number, frame: GunnerFrame<Id>): Aim<Id>;
};

/** With no seed, gunners err apart: by their turn in their squad, and by the metre on which each stands when it first errs. */
function errorsOf(seed: number | undefined, pivot: Vec3, member: number): Random {
  let random = seed === undefined ? undefined : createRandom(seed);
  const stream = (): Random => (random ??= createRandom(member, [pivot.x, pivot.y, pivot.z].map(Math.round).join()));
  return { between: (least, most) => stream().between(least, most), normal: () => stream().normal() };
}

/** The gunner for a game that describes its world in each frame. */
export class FrameGunner implements Gunner {
  readonly fireControl: FireControl<Contact>;
  private readonly field: FrameBattlefield;
  private readonly squad: SquadState;
  private readonly ownsSquad: boolean;
  private squadFrame = -1;

  constructor(options: GunnerOptions) {
    const config = readOptions(options);
    this.ownsSquad = !config.squad;
    this.squad = config.squad ?? new SquadState();
    this.field = new FrameBattlefield(this.squad, config);
    const gun = createGun(config.tactics, config.ballistics);
    const loadedAt = this.squad.time + config.readyAfter;
    const random = errorsOf(config.seed, gun.mount.pivot, this.squad.members++);
    this.fireControl = new FireControl(createContext(this.field, gun, loadedAt, random));
  }

  update<Id>(dt: number, frame: GunnerFrame<Id>): Aim<Id> {
    const { squad, field, fireControl } = this;
    if (typeof dt !== "number") throw new RangeError(`dt must be a number of seconds, not ${dt}`);
    if (this.ownsSquad) squad.update(dt);
    else if (dt > 0 && squad.frame === this.squadFrame)
      throw new RangeError(
        "squad.update(dt) must be called once a frame, before the update of any gunner in the squad",
      );
    this.squadFrame = squad.frame;
    if (!(field.read(frame) && isUsable(dt) && dt >= 0)) return { ...this.describe<Id>(undefined), hold: "bad-input" };
    // With the units in a list, a look round costs next to nothing.
    if (!fireControl.engagement) fireControl.chooseAt = -Infinity;
    field.cast = frame.blocked?.bind(frame);
    try {
      const order = fireControl.update(dt);
      // The gunner itself checks a clear arc again only as it fires. An overlay should not wait for that.
      if (!order && fireControl.engagement?.expectation.madeAt === field.time) {
        fireControl.engagement.clear();
        fireControl.engagement.rehearse();
      }
      return this.describe(order);
    } finally {
      field.cast = undefined;
    }
  }

  private describe<Id>(order: FireOrder<Contact> | undefined): Aim<Id> {
    const { engagement, hold, context } = this.fireControl;
    const { turret, reloadState, mount, solverInput, field } = context;
    if (order) {
      addScaled(order.plan.start, mount.pivot, order.direction, solverInput.barrelLength);
      addScaled(order.plan.velocity, mount.velocity, order.direction, order.muzzleSpeed);
    }
    const hitChance = order?.hitChance ?? engagement?.hitChance ?? 0;
    return {
      yaw: turret.yaw,
      elevation: turret.elevation,
      fire: order ? { ...order.plan, hitChance, target: order.target.id as Id } : null,
      hold,
      target: engagement ? (engagement.target.id as Id) : null,
      plan: engagement?.shot ? Object.assign(cloneSolution(engagement.shot), { hitChance }) : null,
      blockedAt: engagement?.blockedAt ? { ...engagement.blockedAt } : null,
      loaded: reloadState.fractionLoaded(field.time),
    };
  }
}

/** Bad options throw a RangeError that names the option. */
export function createGunner(options: GunnerOptions): Gunner {
  const gunner = new FrameGunner(options);
  return { update: (dt, frame) => gunner.update(dt, frame) };
}
