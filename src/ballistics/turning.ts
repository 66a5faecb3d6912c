import type { Quat } from "../math/quat.ts";
import { type Angles, anglesOf } from "./angles.ts";
import { Bracket } from "./bracket.ts";
import { type AimOptions, solveAfter, solveAny } from "./delayed.ts";
import { checkLimits, limitPassed, type MountLimits, yawTravel } from "./limits.ts";
import { createSolution, type Shot, type Solution, UNREACHABLE } from "./shot.ts";
import { finite, positive, reject } from "./validate.ts";

/** Where a turret points now, and how fast it turns. It yaws and elevates at once. */
export type Turret = Angles &
  MountLimits & {
    /** Degrees a second. */
    turnRate: number;
    /** Degrees a second; `turnRate` by default. */
    elevationRate?: number;
    /** The unit quaternion of the hull that carries it. */
    rotation?: Quat;
    /** Degrees a second at which that hull is itself turning, towards a greater yaw. */
    mountTurnRate?: number;
  };

export type TurningOptions = AimOptions & { turret: Turret };

/** The longest turn is tried in this many steps, so that a brief chance at a passing target is not missed. */
const STEPS = 18;
/** Seconds for which a turret with limits waits for its target to come inside them, and the stride of that search. */
const LONGEST_WAIT = 60;
const WAIT_STRIDE = 0.25;

/** The soonest shot that a turret can turn to. Fire it after its `delay`; its `time` counts from then. */
export function solveTurning(options: TurningOptions, out?: Solution): Shot {
  const { turret } = options;
  if (!turret) reject("turret", "{ yaw, elevation, turnRate }", turret);
  const yaw = finite(turret.yaw, "turret.yaw");
  const elevation = finite(turret.elevation, "turret.elevation");
  const yawRate = positive(turret.turnRate, "turret.turnRate");
  const elevationRate = positive(turret.elevationRate ?? yawRate, "turret.elevationRate");
  const mountTurnRate = finite(turret.mountTurnRate ?? 0, "turret.mountTurnRate");
  const { elevationLimits, yawLimits } = turret;
  checkLimits(turret, "turret.");
  const mount = { inheritedVelocity: options.inheritedVelocity, rotation: turret.rotation };
  if (turret.rotation)
    for (const part of ["x", "y", "z", "w"] as const) finite(turret.rotation[part], `turret.rotation.${part}`);
  const trial = createSolution();

  /** Seconds by which the turret is late for a shot; without a shot that it can point along, endlessly so. */
  const lateness = (shot: Shot): number => {
    if (!shot.ok) return Infinity;
    const goal = anglesOf(shot, mount);
    goal.yaw -= mountTurnRate * shot.delay;
    if (limitPassed(goal, turret)) return Infinity;
    const turning = Math.abs(yawTravel(yaw, goal.yaw, yawLimits)) / yawRate;
    return Math.max(turning, Math.abs(goal.elevation - elevation) / elevationRate) - shot.delay;
  };

  const now = solveAny(options, trial);
  const bracket = new Bracket();
  bracket.oldValue = lateness(now);
  if (bracket.oldValue <= 0) return solveAny(options, out);

  const stride = Math.max((yawLimits ? 360 : 180) / yawRate, (90 + Math.abs(elevation)) / elevationRate) / STEPS;
  const waits = elevationLimits || yawLimits ? Math.ceil((LONGEST_WAIT - STEPS * stride) / WAIT_STRIDE) : 0;
  for (let step = 1; step <= STEPS + Math.max(waits, 0); step++) {
    bracket.recent = Math.min(step, STEPS) * stride + Math.max(step - STEPS, 0) * WAIT_STRIDE;
    bracket.recentValue = lateness(solveAfter(options, bracket.recent, trial));
    if (bracket.recentValue <= 1e-9) {
      let inTime = bracket.recent;
      bracket.begin();
      do {
        bracket.value = lateness(solveAfter(options, bracket.next, trial));
        if (bracket.value <= 1e-9) inTime = bracket.next;
      } while (Math.abs(bracket.value) > 1e-9 && bracket.narrow());
      return solveAfter(options, inTime, out);
    }
    bracket.old = bracket.recent;
    bracket.oldValue = bracket.recentValue;
  }
  // The turret can be anywhere by now, so either the solver failed or the shot is outside the limits.
  const last = solveAfter(options, STEPS * stride, out);
  return last.ok && (elevationLimits || yawLimits) ? UNREACHABLE : last;
}
