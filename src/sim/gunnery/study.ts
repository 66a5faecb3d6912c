import { cos, sin } from "../../math/elementary.ts";
import { norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { addScaled, clone, type Vec3, vec3 } from "../../math/vec3.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import type { Tracker } from "../../tracking/tracker.ts";

/** Earlier driving, as [x, z, heading in degrees]. */
type Past = readonly (readonly [number, number, number])[];

/** Seconds between its samples. */
const STEP = 0.2;
/** Metres between two samples beyond which a new stretch has begun: no tank drives so fast. */
const JUMP = 6;
/** Seconds: the flight time that a learner practises for, which is about a cannon's in a duel. */
const HORIZON = 2.3;

/** From one sample to the next: metres to the right and ahead, in the frame of the later one, and radians turned. */
type Move = { right: number; ahead: number; turned: number };

function movesOf(past: Past): Move[] {
  return past.slice(1).flatMap(([x, z, degrees], before) => {
    const [alongX, alongZ, heading] = [x - past[before][0], z - past[before][1], toRadians(degrees)];
    if (norm(alongX, alongZ) > JUMP) return [];
    return {
      right: alongX * cos(heading) - alongZ * sin(heading),
      ahead: alongX * sin(heading) + alongZ * cos(heading),
      turned: wrapAngle(heading - toRadians(past[before][2])),
    };
  });
}

/**
 * Shows a new tracker's learners a tank's earlier driving, as if it had just happened. That was on other maps, so its
 * stretches are joined end to end, and moved to finish where the tank now is.
 */
export function study(
  tracker: Tracker,
  learners: ModelFactory[],
  past: Past,
  now: { time: number; position: Vec3; heading: number },
): void {
  const poses = [{ position: clone(now.position), heading: now.heading }];
  for (const { right, ahead, turned } of movesOf(past).reverse()) {
    const { position, heading } = poses[poses.length - 1];
    const move = vec3(right * cos(heading) + ahead * sin(heading), 0, ahead * cos(heading) - right * sin(heading));
    poses.push({ position: addScaled(vec3(), position, move, -1), heading: heading - turned });
  }
  const forecasters = learners.map((learner) => tracker.forecaster(learner));
  for (let back = poses.length - 2; back >= 1; back--) {
    const [later, earlier] = [poses[back - 1].position, poses[back + 1].position];
    const velocity = vec3((later.x - earlier.x) / (2 * STEP), 0, (later.z - earlier.z) / (2 * STEP));
    tracker.observe({ ...poses[back], time: now.time - back * STEP, velocity });
    for (const forecaster of forecasters) forecaster.practise(HORIZON);
  }
}
