import { measureExact } from "../flight/vacuum.ts";
import { isAllowed, locateTarget, type Problem } from "../problem.ts";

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
  // m/s². Damping takes the shell's fall to a steady speed, which leaves only the target's acceleration.
  const finalBend = damping > 0 ? Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z) : 0;
  const launchBend = thrust + damping * (speed + drift * launchScale);
  // For a high arc: the answer so far, and the latest allowed intercept at which the gap opens.
  let best = -1;
  let lob = -1;
  let lastGap = 0;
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

    // Where the bound is tight, rounding can carry a step just past the intercept.
    if (Math.abs(gap) <= 1e-13 * (flown + Math.abs(slope) * time) || gap * lastGap < 0) {
      const allowed = isAllowed(problem);
      // A target at the origin is met at once on either arc.
      if (allowed && !(problem.high && flown > 0)) return true;
      if (allowed && slope > 0) lob = time;
      best = allowed ? time : lob;
      lastGap = 0;
      problem.time = time * (1 + 1e-6) + 1e-12;
    } else {
      // The reach's turning also bends the gap, but only upward, which matters only below zero.
      const turning = gap < 0 ? (x * x + y * y + z * z) / Math.max(gap + flown, 1e-9 * flown) : 0;
      const ax = a.x - down.x * gravity * kept;
      const ay = a.y - down.y * gravity * kept;
      const az = a.z - down.z * gravity * kept;
      const bend = Math.max(Math.sqrt(ax * ax + ay * ay + az * az), finalBend) + launchBend * kept + turning;
      lastGap = gap;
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
