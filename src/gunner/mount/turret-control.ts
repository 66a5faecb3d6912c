import { positionAt } from "../../ballistics/flight/trajectory.ts";
import type { Angles } from "../../ballistics/mount/angles.ts";
import { yawBetween } from "../../ballistics/mount/angles.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { quat, unrotate } from "../../math/quat.ts";
import { distanceToShape } from "../../math/shape.ts";
import { addScaled, distance, scale, subtract, vec3 } from "../../math/vec3.ts";
import { SAME_TIME } from "../../tracking/track.ts";
import type { GunnerContext } from "../context.ts";
import type { Engagement } from "../engagement.ts";

/** A turn longer than this many seconds is planned ahead. A shorter one just follows the present aim. */
const LONG_TURN = 0.25;
/** Frames in a row in which the aim must move faster than the turret can, for the turret to count as outrun. */
const OUTRUN_FRAMES = 2;
/** The fraction of a target's size, about its centre, that a shot from a turret that lags must pass through. */
const WELL_INSIDE = 0.7;

/** Brings a turret onto an engagement's aim. */
export class TurretControl {
  /** In a long turn: the shot that the turret will be able to take when it arrives, and its angles. */
  rendezvous: { shot: Solution; goal: Angles } | undefined;
  private plannedAt = -Infinity;
  private plannedFor: Engagement | undefined;
  private readonly lastGoal = { yaw: 0, elevation: 0, time: -Infinity };
  private framesOutrun = 0;
  private lastError = Infinity;

  constructor(private readonly context: GunnerContext) {}

  /** Whether the aim is moving faster than the turret can. */
  get isOutrun(): boolean {
    return this.framesOutrun >= OUTRUN_FRAMES;
  }

  /** Turns for `dt` seconds. Says whether a shot now would go where it should. */
  aim(engagement: Engagement, dt: number): boolean {
    const { field, turret, tactics, reloadState } = this.context;
    const { goal, fault, expectation } = engagement;
    const swing = this.swingOf(goal, dt);
    const turning = turret.secondsTo(goal);
    const plansAhead =
      tactics.checks.laid && !fault && turning > Math.max(LONG_TURN, reloadState.secondsLeft(field.time));
    if (!plansAhead) this.rendezvous = this.plannedFor = undefined;
    else if (this.plannedFor !== engagement || this.plannedAt < expectation.madeAt) {
      this.rendezvous = engagement.findRendezvous();
      this.plannedFor = engagement;
      this.plannedAt = field.time;
    }
    if (turret.turnTowards(this.rendezvous?.goal ?? goal, dt) && !this.rendezvous) return true;
    // It can never sit on an aim that outruns it, so it fires once that comes no nearer, if the shell would still hit.
    const error = turret.degreesTo(goal);
    const isNearest = error >= this.lastError || error <= swing / 2;
    this.lastError = error;
    return this.isOutrun && isNearest && tactics.checks.ambush && this.wouldHit(engagement);
  }

  /** Whether a shell fired along the barrel as it points now would pass well inside the target. */
  private wouldHit({ shot, target, aimPoint }: Engagement): boolean {
    const { field, turret, mount, solverInput } = this.context;
    if (!shot) return false;
    const direction = turret.direction(vec3(), mount.rotation);
    const start = addScaled(vec3(), mount.pivot, direction, solverInput.barrelLength);
    const velocity = addScaled(vec3(), mount.velocity, direction, distance(shot.velocity, mount.velocity));
    const offset = positionAt({ ...shot, start, velocity }, shot.time);
    addScaled(offset, subtract(offset, offset, shot.point), aimPoint, 1);
    unrotate(offset, field.rotation(target, quat()), scale(offset, offset, 1 / WELL_INSIDE));
    return distanceToShape(offset, field.shape(target)) === 0;
  }

  /** Degrees by which the aim has moved since the frame before, or 0 if it was not seen then. */
  private swingOf({ yaw, elevation }: Angles, dt: number): number {
    const { lastGoal, context } = this;
    const { time } = context.field;
    const swing =
      time - lastGoal.time > dt + SAME_TIME
        ? 0
        : Math.max(
            Math.abs(yawBetween(lastGoal.yaw, yaw)),
            Math.abs(elevation - lastGoal.elevation) * context.turret.yawPerElevation,
          );
    this.framesOutrun = swing > context.tactics.turnRate * dt ? this.framesOutrun + 1 : 0;
    lastGoal.yaw = yaw;
    lastGoal.elevation = elevation;
    lastGoal.time = time;
    return swing;
  }
}
