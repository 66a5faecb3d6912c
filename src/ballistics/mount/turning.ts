import { sin } from "../../math/elementary.ts";
import { type Quat, quat, rotate, standing } from "../../math/quat.ts";
import { toRadians } from "../../math/scalar.ts";
import { addScaled, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { Bracket } from "../roots/bracket.ts";
import { createSolution, type Shot, type Solution, UNREACHABLE } from "../shot.ts";
import { type AimOptions, solveAfter, solveAny } from "../solvers/dispatch.ts";
import { finite, positive, readVector, reject } from "../validate.ts";
import { type Angles, anglesOf } from "./angles.ts";
import { checkLimits, limitPassed, type MountLimits, yawTravel } from "./limits.ts";

/** Where a turret points now, and how fast it turns. It yaws and elevates at once. */
export type Turret = Angles &
  MountLimits & {
    /** Degrees a second. */
    turnRate: number;
    /** Degrees a second; `turnRate` by default. */
    elevationRate?: number;
    /** The unit quaternion of the hull that carries it. */
    rotation?: Quat;
    /** Degrees a second at which that hull turns, towards a greater yaw. Its velocity turns with it. */
    mountTurnRate?: number;
  };

export type TurningOptions = AimOptions & { turret: Turret };

/** The longest turn is tried in this many steps. */
const STEPS = 18;
/** Seconds for which a turret with limits waits for its target to come inside them, and the stride of that search. */
const LONGEST_WAIT = 60;
const WAIT_STRIDE = 0.25;
/** Seconds by which a turret may be late through rounding. */
const ON_TIME = 1e-9;

const UP = /* @__PURE__ */ vec3(0, 1, 0);

/** Moves a gun's origin and velocity on by `seconds`, on a mount that turns at `turnRate` degrees a second. */
export function advanceMount(origin: Vec3, velocity: Vec3, turnRate: number, seconds: number): void {
  const half = toRadians(turnRate * seconds) / 2;
  if (half === 0) {
    addScaled(origin, origin, velocity, seconds);
    return;
  }
  const halfTurn = standing(half, UP);
  addScaled(origin, origin, rotate(velocity, halfTurn, velocity), (seconds * sin(half)) / half);
  rotate(velocity, halfTurn, velocity);
}

/** The shot to fire after `delay` seconds. The angles that the turret must have then are left in `goal`. */
function solveFromMount(options: TurningOptions, delay: number, goal: Angles, out?: Solution): Shot {
  const { rotation, mountTurnRate = 0 } = options.turret;
  const inheritedVelocity = readVector(vec3(), options.inheritedVelocity ?? ZERO, "inheritedVelocity");
  let moved = options;
  if (mountTurnRate !== 0) {
    const origin = readVector(vec3(), options.origin, "origin");
    advanceMount(origin, inheritedVelocity, mountTurnRate, delay);
    // `solveAfter` moves the origin on in a straight line.
    moved = { ...options, inheritedVelocity, origin: addScaled(origin, origin, inheritedVelocity, -delay) };
  }
  const shot = delay > 0 ? solveAfter(moved, delay, out) : solveAny(moved, out);
  if (shot.ok) anglesOf(shot, { inheritedVelocity, rotation }, goal).yaw -= mountTurnRate * delay;
  return shot;
}

function checkTurret(turret: Turret): void {
  if (!turret) reject("turret", "{ yaw, elevation, turnRate }", turret);
  finite(turret.yaw, "turret.yaw");
  finite(turret.elevation, "turret.elevation");
  positive(turret.turnRate, "turret.turnRate");
  positive(turret.elevationRate ?? turret.turnRate, "turret.elevationRate");
  finite(turret.mountTurnRate ?? 0, "turret.mountTurnRate");
  for (const part of ["x", "y", "z", "w"] as const)
    finite((turret.rotation ?? quat())[part], `turret.rotation.${part}`);
  checkLimits(turret, "turret.");
}

/** The soonest shot that a turret can turn to. Fire it after its `delay`; its `time` counts from then. */
export function solveTurning(options: TurningOptions, out?: Solution): Shot {
  const { turret } = options;
  checkTurret(turret);
  if (options.path && "target" in options && options.target)
    throw new RangeError("target cannot go with path; leave one of them out");
  return findSoonestShot(turret, (delay, goal, into) => solveFromMount(options, delay, goal, into), out);
}

/** `solveAt` gives the shot to fire after a delay, and leaves its angles in `goal`. It is last called for the answer. */
export function findSoonestShot(
  turret: Turret,
  solveAt: (delay: number, goal: Angles, out?: Solution) => Shot,
  out?: Solution,
): Shot {
  const { yaw, elevation, turnRate, elevationLimits, yawLimits } = turret;
  const elevationRate = turret.elevationRate ?? turnRate;
  const trial = createSolution();
  const goal = { yaw: 0, elevation: 0 };
  /** Degrees of yaw to the shot that was last tried; NaN if there was none. */
  let travel = 0;

  /** Seconds by which the turret is late for a shot; without one that it can point along, endlessly so. */
  const lateness = (delay: number): number => {
    const { ok } = solveAt(delay, goal, trial);
    travel = ok ? yawTravel(yaw, goal.yaw, yawLimits) : Number.NaN;
    if (!ok || limitPassed(goal, turret)) return Infinity;
    return Math.max(Math.abs(travel) / turnRate, Math.abs(goal.elevation - elevation) / elevationRate) - delay;
  };

  /** A fast target can cross the barrel between two steps. This finds when, by halving. */
  const crossing = (early: number, late: number, sideBefore: number): number => {
    let middle = (early + late) / 2;
    for (let step = (late - early) / 4; lateness(middle) > ON_TIME && step > 1e-4; step /= 2)
      middle += travel * sideBefore > 0 ? step : -step;
    return middle;
  };

  const bracket = new Bracket();
  bracket.oldValue = lateness(0);
  if (bracket.oldValue <= 0) return solveAt(0, goal, out);

  const stride = Math.max((yawLimits ? 360 : 180) / turnRate, (90 + Math.abs(elevation)) / elevationRate) / STEPS;
  const hasLimits = Boolean(elevationLimits || yawLimits);
  const waits = hasLimits ? Math.max(0, Math.ceil((LONGEST_WAIT - STEPS * stride) / WAIT_STRIDE)) : 0;
  for (let step = 1, before = travel; step <= STEPS + waits; step++) {
    const delay = Math.min(step, STEPS) * stride + Math.max(step - STEPS, 0) * WAIT_STRIDE;
    const late = lateness(delay);
    const after = travel;
    const hasCrossed = late > ON_TIME && before * after < 0 && Math.abs(after - before) < 180;
    bracket.recent = hasCrossed ? crossing(bracket.old, delay, before) : delay;
    bracket.recentValue = hasCrossed ? lateness(bracket.recent) : late;
    if (bracket.recentValue <= ON_TIME) {
      let inTime = bracket.recent;
      bracket.begin();
      do {
        bracket.value = lateness(bracket.next);
        if (bracket.value <= ON_TIME) inTime = bracket.next;
      } while (Math.abs(bracket.value) > ON_TIME && bracket.narrow());
      return solveAt(inTime, goal, out);
    }
    [bracket.old, bracket.oldValue, before] = [delay, late, after];
  }
  // The turret can be anywhere by now, so either the solver failed or the shot is outside the limits.
  const last = solveAt(STEPS * stride, goal, out);
  return last.ok && hasLimits ? UNREACHABLE : last;
}
