import * as z from "zod";
import { TICK } from "../../protocol/rules.ts";
import { type Spot, spotDistance } from "../navigation/geometry.ts";
import { type Place, spotOf } from "../place.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Pose } from "./driver.ts";
import { flyRoute } from "./flight-route.ts";
import { patrolSettings } from "./patrol.ts";
import { REACHED, RouteFollower, type SearchLimits } from "./route-follower.ts";
import { approachSpeed, bearing, cornerSpeed } from "./steering.ts";

export const convoySettings = z.strictObject({
  kind: z.literal("convoy"),
  waypoints: patrolSettings.shape.waypoints.describe("[x, z] each, or [x, y, z] in the air; it stops at the last"),
  speed: cruisingSpeed.default(6),
});

/** Metres from a waypoint that is blocked at which the convoy gives it up, and seconds between checks for that. */
const GIVE_UP = 16;
const GIVE_UP_INTERVAL = 0.5;
/** Enough cells to cross a maze of as many obstacles as a file may have. */
const SEARCH: SearchLimits = { sight: 90, mostCells: 20_000 };

/** m/s: the most at which a tank can leave each point of a road, and still take its bends and stop at its end. */
function leavingSpeeds(road: Spot[]): number[] {
  const speeds = road.map(() => 0);
  for (let at = road.length - 2; at >= 0; at--) {
    const [here, next, after] = [road[at], road[at + 1], road[at + 2]];
    const atNext = after ? Math.min(speeds[at + 1], cornerSpeed(here, next, after, REACHED)) : 0;
    speeds[at] = approachSpeed(atNext, spotDistance(here, next));
  }
  return speeds;
}

/** Drives a road once, slowing for its bends and going round whatever blocks it, and stops at its end. */
export function convoy({ waypoints, speed }: z.output<typeof convoySettings>, context: DriverContext): Driver {
  const { start, navigator } = context;
  const route = (): Place[] => [[start.x, start.z], ...waypoints];
  if (start.height !== undefined) return { ...flyRoute(start, waypoints, speed), route };
  const road: Spot[] = [start, ...waypoints.map(spotOf)];
  const speeds = leavingSpeeds(road);
  const controls = { heading: bearing(start, road[1]), speed: Math.min(speed, speeds[0]) };
  const follower = new RouteFollower(controls, navigator, speed, SEARCH);
  let next = 0;
  let untilCheck = 0;

  function moveOn(): void {
    next++;
    const onward = next + 1 < road.length ? { spot: road[next + 1], speed: speeds[next] } : undefined;
    follower.goTo(next < road.length ? { spot: road[next], onward } : undefined);
  }

  function givesUp(pose: Pose): boolean {
    if (!follower.fallsShort || untilCheck > 0) return false;
    untilCheck = GIVE_UP_INTERVAL;
    // It also skips a blocked waypoint that it can get no nearer to, but never the last: that would be an arrival.
    const isNear = spotDistance(pose, road[next]) < GIVE_UP || (follower.isIdle && next + 1 < road.length);
    return isNear && !navigator.isOpen(pose, road[next]);
  }

  moveOn();
  return {
    controls,
    route,
    hasArrived: () => next === road.length,
    steer(pose, elapsed) {
      untilCheck -= elapsed * TICK;
      if (next < road.length && (spotDistance(pose, road[next]) < REACHED || givesUp(pose))) moveOn();
      return follower.steer(pose, elapsed);
    },
  };
}
