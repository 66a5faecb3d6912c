import { type Angles, yawBetween } from "../../ballistics/mount/angles.ts";
import type { Engagement } from "../engagement.ts";
import type { FireControl } from "../fire-control.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";

/** The ticks until a gunner next has work, and where its turret turns meanwhile: at an even pace, or flat out. */
export type Sleep = { ticks: number; goal?: Angles; isPaced?: boolean };

/** The most seconds that it sleeps while it and its target hold their courses, and while they do not. */
const LONGEST_NAP = { steady: 2.5, manoeuvring: 1.25 };
/** Seconds before it is loaded at which it corrects its aim on a target that is manoeuvring. */
const LAST_LOOK = 0.15;
/** Degrees a second. A hull that turns more slowly is holding its course. */
const HULL_TURNING = 0.1;

function ticksIn(seconds: number): number {
  return Math.max(1, Math.ceil(seconds * TICKS_PER_SECOND - 1e-3));
}

/** A loaded gunner sleeps until its turret is nearly there, unless the aim moves so fast that it could pass meanwhile. */
function sleepWhileTurning({ context: { turret } }: FireControl<number>, engagement: Engagement<number>): Sleep {
  const { goal } = engagement;
  const seconds = Math.min(turret.secondsTo(goal), LONGEST_NAP.manoeuvring);
  if (seconds < 3 * TICK) return { ticks: 1, goal };
  const later = engagement.goalAfter(seconds);
  const soonest = Math.min(seconds, turret.secondsTo(later));
  const isFast = Math.abs(yawBetween(goal.yaw, later.yaw)) > (turret.limits.turnRate * seconds) / 1.5;
  return isFast ? { ticks: 1, goal } : { ticks: ticksIn(soonest - TICK), goal: later };
}

/** Every gunner sleeps by these rules, watched or not. It is always awake on the tick that it could first fire. */
export function planSleep(control: FireControl<number>): Sleep {
  const { engagement, context, turretControl, hold } = control;
  const { field, mount, turret, reloadState } = context;
  const { time } = field;
  const untilChoice = control.chooseAt - time;
  if (!engagement) return { ticks: ticksIn(untilChoice) };
  const isIdle = reloadState.isEmpty || hold === "cease-fire";
  const untilReady = isIdle ? Infinity : Math.max(reloadState.loadedAt, control.choice.reactedAt) - time;
  if (engagement.fault) {
    const untilRetry = Math.max(control.predictAt - time, untilReady);
    return { ticks: ticksIn(Math.min(untilChoice, untilRetry)), goal: engagement.goal };
  }
  if (turretControl.rendezvous) {
    const { goal } = turretControl.rendezvous;
    return { ticks: ticksIn(Math.min(turret.secondsTo(goal) / 2, untilChoice)), goal };
  }
  if (untilReady < 1.5 * TICK) return sleepWhileTurning(control, engagement);

  const isSteady = Math.abs(mount.turnRate) < HULL_TURNING && field.tracker(engagement.target).isSteady;
  const untilLook = isSteady || untilReady < 2 * LAST_LOOK ? untilReady : untilReady - LAST_LOOK;
  const ticks = ticksIn(Math.min(untilLook, untilChoice, LONGEST_NAP[isSteady ? "steady" : "manoeuvring"]));
  return { ticks, goal: engagement.goalAfter(ticks * TICK), isPaced: turret.secondsTo(engagement.goal) < TICK };
}
