import { type Angles, yawBetween } from "../../ballistics/mount/angles.ts";
import type { Engagement } from "../engagement.ts";
import type { FireControl } from "../fire-control.ts";

/** The seconds until a gunner next has work, and where its turret turns meanwhile: flat out, or paced to take `pace` seconds. */
export type Sleep = { seconds: number; goal?: Angles; pace?: number };

export const NO_SLEEP: Readonly<Sleep> = { seconds: 0 };

/** The most seconds that it sleeps while it and its target hold their courses, while they do not, and while it gives no lead. */
const LONGEST_NAP = { steady: 2.5, manoeuvring: 1.25, lagging: 0.1 };
/** Seconds. A shell that flies longer is not aimed any worse for a nap without lead. */
const SHORT_FLIGHT = 1;
/** Seconds before it is loaded at which it corrects its aim on a target that is manoeuvring. */
const LAST_LOOK = 0.15;
/** After its turret has lagged a course that is only estimated, it naps for no more than this fraction of a reload, for some reloads and seconds. */
const WARY = { nap: 0.05, reloads: 2, seconds: 5 };
/** Degrees a second. A hull that turns more slowly is holding its course. */
const HULL_TURNING = 0.1;

/** A loaded gunner sleeps until its turret is nearly there, unless the aim moves so fast that it could pass meanwhile. */
function sleepWhileTurning({ context: { turret } }: FireControl, engagement: Engagement, dt: number): Sleep {
  const { goal } = engagement;
  const seconds = Math.min(turret.secondsTo(goal), LONGEST_NAP.manoeuvring);
  if (seconds < 3 * dt) return { seconds: 0, goal };
  const later = engagement.goalAfter(seconds);
  const soonest = Math.min(seconds, turret.secondsTo(later));
  const isFast = Math.abs(yawBetween(goal.yaw, later.yaw)) > (turret.limits.turnRate * seconds) / 1.5;
  return isFast ? { seconds: 0, goal } : { seconds: soonest - dt, goal: later };
}

/** Every gunner sleeps by these rules, watched or not. It is always awake in the frame in which it could first fire. */
export function planSleep(control: FireControl, dt: number): Sleep {
  const { engagement, context, turretControl, hold } = control;
  const { field, mount, turret, reloadState } = context;
  const { time } = field;
  const untilChoice = control.chooseAt - time;
  if (!engagement) return { seconds: untilChoice };
  if (untilChoice <= dt || dt === 0) return NO_SLEEP;
  const isIdle = reloadState.isEmpty || hold === "cease-fire";
  const untilReady = isIdle ? Infinity : control.readyAt - time;
  if (engagement.fault) {
    const untilRetry = Math.max(control.predictAt - time, untilReady);
    return { seconds: Math.min(untilChoice, untilRetry), goal: engagement.goal };
  }
  // A wind-up starts before the turret is on its aim.
  if (hold === "turning" && context.tactics.windUp > 0 && untilReady <= 0) return NO_SLEEP;
  const { reload } = context.tactics;
  const isWary = time < control.laggedAt + WARY.reloads * reload + WARY.seconds;
  if (isWary && !field.tracker(engagement.target).track.isExact)
    return {
      seconds: Math.min(WARY.nap * reload, untilReady, untilChoice),
      goal: (turretControl.rendezvous ?? engagement).goal,
    };
  if (turretControl.rendezvous) {
    const { goal } = turretControl.rendezvous;
    return { seconds: Math.min(turret.secondsTo(goal) / 2, untilChoice), goal };
  }
  if (untilReady < 1.5 * dt) return sleepWhileTurning(control, engagement, dt);

  const isSteady =
    Math.abs(mount.turnRate) < HULL_TURNING &&
    field.tracker(engagement.target).isSteady &&
    !engagement.expectation.isRestless;
  const untilLook =
    isSteady || untilReady < 1.3 * LAST_LOOK ? untilReady : Math.max(untilReady - LAST_LOOK, untilReady / 2);
  const seconds = Math.min(
    untilLook,
    untilChoice,
    LONGEST_NAP[isSteady ? "steady" : "manoeuvring"],
    engagement.expectation.lagsBehind && engagement.flight < SHORT_FLIGHT
      ? Math.max(dt, Math.min(LONGEST_NAP.lagging, engagement.flight))
      : Infinity,
  );
  const inWholeFrames = Math.ceil(seconds / dt - 1e-3) * dt;
  const isLaid = turret.secondsTo(engagement.goal) < dt;
  return { seconds, goal: engagement.goalAfter(inWholeFrames), pace: isLaid ? inWholeFrames : 0 };
}
