import { isAllowed, locateTarget, type Problem } from "./problem.ts";
import { measureExact } from "./vacuum.ts";

/** Seconds: no intercept is looked for after this. */
const END_OF_TIME = 1e12;
/** A low arc takes about six. Only a gap that stays near zero for ever needs them all. */
const MOST_ROUNDS = 2000;

/**
 * Finds and measures the intercept of a shell of fixed speed with damping or thrust, by conservative advancement: the
 * gap's curvature has a bound, so each step goes as far as the gap cannot reach zero. No intercept is stepped over,
 * and near one the steps are Newton's.
 */
export function marchToIntercept(problem: Problem): boolean {
  const { direction, down, inherited, velocity, acceleration: a, gravity, thrust, damping, launchScale } = problem;
  const speed = problem.speed * launchScale;
  const drift = Math.sqrt(inherited.x * inherited.x + inherited.y * inherited.y + inherited.z * inherited.z);
  // m/s²: the most that the target accelerates, and that the shell does at launch.
  const targetBound = Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
  const shellBound = gravity + thrust + damping * (speed + drift * launchScale);
  // For a high arc: the answer so far, and the latest allowed intercept at which the gap opens.
  let best = -1;
  let lob = -1;
  problem.time = 0;
  for (let round = 0; round < MOST_ROUNDS && problem.time < END_OF_TIME; round++) {
    locateTarget(problem);
    measureExact(problem);
    const { time, gap, carry } = problem;
    const kept = Math.max(0, 1 - (damping * carry) / launchScale);
    const gained = carry / launchScale + problem.step / 2;
    // The reach's rate of change.
    const x = velocity.x + a.x * time - inherited.x * launchScale * kept - down.x * gravity * gained;
    const y = velocity.y + a.y * time - inherited.y * launchScale * kept - down.y * gravity * gained;
    const z = velocity.z + a.z * time - inherited.z * launchScale * kept - down.z * gravity * gained;
    const slope = x * direction.x + y * direction.y + z * direction.z - speed * kept - thrust * gained;
    const flown = problem.barrel + problem.speed * carry + thrust * problem.sag;

    if (Math.abs(gap) <= 1e-13 * (flown + Math.abs(slope) * time)) {
      const allowed = isAllowed(problem);
      // A target at the origin is met at once on either arc.
      if (allowed && !(problem.high && flown > 0)) return true;
      if (allowed && slope > 0) lob = time;
      best = allowed ? time : lob;
      problem.time = time * (1 + 1e-6) + 1e-12;
    } else {
      // The reach's turning also bends the gap, but only upward, which matters only below zero.
      const turning = gap < 0 ? (x * x + y * y + z * z) / (gap + flown * (1 + 1e-9)) : 0;
      const bend = targetBound + shellBound * kept + turning;
      const closing = gap < 0 ? slope : -slope;
      const radical = Math.sqrt(closing * closing + 2 * bend * Math.abs(gap));
      problem.time += closing > 0 ? (2 * Math.abs(gap)) / (closing + radical) : (radical - closing) / bend;
    }
  }
  problem.time = best;
  locateTarget(problem);
  measureExact(problem);
  return best >= 0;
}
