import * as z from "zod";
import { cos, sin } from "../../math/elementary.ts";
import { TICK } from "../../protocol/rules.ts";
import { type Spot, spotDistance } from "../navigation/geometry.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Pose, seconds } from "./driver.ts";
import { RouteFollower, type SearchLimits } from "./route-follower.ts";
import { bearing } from "./steering.ts";

export const skirmisherSettings = z.strictObject({
  kind: z.literal("skirmisher"),
  range: z.number().min(10).max(5000).describe("Metres that it keeps from the nearest enemy").default(90),
  speed: cruisingSpeed.default(6),
  pause: seconds.describe("Seconds that it holds each position").default(2),
});

/** Metres from one position to the next, at best: long enough for a shot to be led. */
const LEG = 55;
const PLACES_TRIED = 24;
/** It leaves its course once the enemy is nearer or further than these fractions of its range. */
const CROWDED = 0.62;
const DISTANT = 1.35;
/** Seconds: between such changes of mind, and between looks for the nearest enemy. */
const RETHINK = 5;
const LOOK_INTERVAL = 0.5;
/** Metres added to the cost of a position with no view of the enemy. */
const NO_VIEW = 60;
/** Its legs are short, it can always try another position, and in a crowd few tanks stand still for long. */
const SEARCH: SearchLimits = { sight: 20, mostCells: 1500 };

/** Moves from one firing position to the next on a ring round the nearest enemy, by the shortest way round cover. */
export function skirmisher(
  { range, speed, pause }: z.output<typeof skirmisherSettings>,
  context: DriverContext,
): Driver {
  const { start, random, navigator } = context;
  const controls = { heading: start.heading, speed: 0 };
  const follower = new RouteFollower(controls, navigator, speed, SEARCH);
  // Seconds. Each looks at its own moment, so that a crowd does not plan all in one tick.
  // They are fields because a closure's variables would be allocated afresh on each tick.
  const timers = { waited: pause, driven: 0, untilLook: random.between(0, LOOK_INTERVAL) };

  function choosePosition(pose: Pose, enemy: Spot): Spot | undefined {
    const outwards = bearing(enemy, pose);
    const places = Array.from({ length: PLACES_TRIED }, (_, index) => {
      const angle = outwards + random.between(-1, 1) * (index % 3 === 0 ? 2.4 : 1);
      const radius = range * random.between(0.9, 1.1);
      const spot = { x: enemy.x + radius * sin(angle), z: enemy.z + radius * cos(angle) };
      return { spot, cost: Math.abs(spotDistance(pose, spot) - LEG) + random.between(0, 15) };
    }).sort((a, b) => a.cost - b.cost);
    let best: Spot | undefined;
    let least = Infinity;
    for (const { spot, cost } of places) {
      if (cost >= least) break;
      const isOnMap = Math.max(Math.abs(spot.x), Math.abs(spot.z)) < context.mapSize / 2 - 12;
      if (!(isOnMap && navigator.isOpen(pose, spot))) continue;
      const total = cost + (context.hasView(spot, enemy) ? 0 : NO_VIEW);
      if (total < least) [best, least] = [spot, total];
    }
    return best;
  }

  function look(pose: Pose, hasRested: boolean): void {
    timers.untilLook = LOOK_INTERVAL;
    const enemy = context.nearestEnemy();
    if (!enemy) return;
    const fraction = spotDistance(pose, enemy) / range;
    if (!hasRested && fraction >= CROWDED && fraction <= DISTANT) return;
    const spot = choosePosition(pose, enemy);
    follower.goTo(spot && { spot });
    timers.waited = timers.driven = 0;
  }

  return {
    controls,
    steer(pose, elapsed) {
      timers.driven += elapsed * TICK;
      timers.untilLook -= elapsed * TICK;
      const { isBacking, isIdle } = follower;
      // Wherever it has stopped or been held up, it gives up that position and picks another.
      if (isBacking || isIdle) follower.goTo(undefined);
      if (isBacking) timers.waited = pause;
      else if (isIdle) timers.waited += elapsed * TICK;
      const hasRested = isIdle && timers.waited > pause;
      if (!isBacking && timers.untilLook <= 0 && (hasRested || timers.driven > RETHINK)) look(pose, hasRested);
      const hold = follower.steer(pose, elapsed);
      if (hold && follower.isIdle)
        hold.ticks = Math.min(
          hold.ticks,
          Math.max(0, Math.floor(Math.max(timers.untilLook, pause - timers.waited) / TICK)),
        );
      return hold;
    },
  };
}
