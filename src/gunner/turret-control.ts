import type { Angles } from "../ballistics/angles.ts";
import { yawBetween } from "../ballistics/angles.ts";
import type { Solution } from "../ballistics/shot.ts";
import { toDegrees } from "../math/scalar.ts";
import { innerRadius } from "../math/shape.ts";
import { distance } from "../math/vec3.ts";
import { SAME_TIME } from "../tracking/track.ts";
import type { GunnerContext } from "./context.ts";
import type { Engagement } from "./engagement.ts";

/** A turn longer than this many seconds is planned ahead. A shorter one just follows the present aim. */
export const LONG_TURN = 0.25;
/** Frames in a row in which the aim must move faster than the turret can, for the turret to count as outrun. */
const OUTRUN_FRAMES = 2;

/** Brings a turret onto an engagement's aim. */
export class TurretControl<Unit> {
  /** In a long turn: the shot that the turret will be able to take when it arrives, and its angles. */
  rendezvous: { shot: Solution; goal: Angles } | undefined;
  private plannedAt = -Infinity;
  private plannedFor: Engagement<Unit> | undefined;
  private readonly lastGoal = { yaw: 0, elevation: 0, time: -Infinity };
  private framesOutrun = 0;

  constructor(private readonly context: GunnerContext<Unit>) {}

  /** Whether the aim is moving faster than the turret can. */
  get isOutrun(): boolean {
    return this.framesOutrun >= OUTRUN_FRAMES;
  }

  /** Turns for `dt` seconds. Says whether a shot now would go where it should. */
  aim(engagement: Engagement<Unit>, dt: number): boolean {
    const { field, turret, tactics, reloadState } = this.context;
    const { goal, shot, fault, expectation } = engagement;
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
    if (!(this.isOutrun && shot && tactics.checks.ambush)) return false;
    // It can never sit on the aim, so it fires in the frame in which the aim passes nearest, if that is near enough.
    const flown = distance(shot.velocity, this.context.mount.velocity) * shot.time;
    const tolerance = toDegrees(innerRadius(field.shape(engagement.target)) / (2 * flown));
    return turret.degreesTo(goal) <= Math.min(swing / 2, tolerance);
  }

  /** Degrees by which the aim has moved since the frame before, or 0 if it was not seen then. */
  private swingOf({ yaw, elevation }: Angles, dt: number): number {
    const { lastGoal, context } = this;
    const { time } = context.field;
    const swing =
      time - lastGoal.time > dt + SAME_TIME
        ? 0
        : Math.max(Math.abs(yawBetween(lastGoal.yaw, yaw)), Math.abs(elevation - lastGoal.elevation));
    this.framesOutrun = swing > context.tactics.turnRate * dt ? this.framesOutrun + 1 : 0;
    lastGoal.yaw = yaw;
    lastGoal.elevation = elevation;
    lastGoal.time = time;
    return swing;
  }
}
