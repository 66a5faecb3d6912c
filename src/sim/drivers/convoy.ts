import * as z from "zod";
import { atan2 } from "../../math/elementary.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Spot, throttle } from "./driver.ts";
import { patrolSettings } from "./patrol.ts";
import { apart, driveTowards, findWay, isOpen, PASSED } from "./wayfinding.ts";

export const convoySettings = z.strictObject({
  kind: z.literal("convoy"),
  waypoints: patrolSettings.shape.waypoints.describe("[x, z] each; it stops at the last"),
  speed: cruisingSpeed.default(6),
});

/** Seconds between looks at the road ahead. */
const LOOK_INTERVAL = 1;
/** Metres from a waypoint that is blocked at which the convoy gives it up. */
const GIVE_UP = 16;

/** Drives a road once, without stopping at its bends, and round whatever has stopped on it. */
export function convoy({ waypoints, speed }: z.output<typeof convoySettings>, context: DriverContext): Driver {
  const { start } = context;
  const road: Spot[] = waypoints.map(([x, z]) => ({ x, z }));
  const controls = { heading: atan2(road[0].x - start.x, road[0].z - start.z), speed };
  let detour: Spot[] = [];
  let sinceLook = LOOK_INTERVAL;
  return {
    controls,
    route: () => [[start.x, start.z], ...waypoints],
    hasArrived: () => road.length === 0,
    steer(pose) {
      sinceLook += TICK;
      if (road.length > 0 && sinceLook >= LOOK_INTERVAL) {
        const blocks = context.obstacles();
        if (apart(pose, road[0]) < GIVE_UP && !isOpen(road[0], blocks)) road.shift();
        detour = road.length > 0 ? findWay(pose, road[0], blocks).slice(0, -1) : [];
        sinceLook = 0;
      }
      for (const list of [detour, road]) if (list.length > 0 && apart(pose, list[0]) < PASSED) list.shift();
      if (road.length > 0) driveTowards(controls, pose, detour[0] ?? road[0], speed);
      else controls.speed = throttle(controls.speed, 0);
    },
  };
}
