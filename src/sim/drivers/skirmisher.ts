import * as z from "zod";
import { atan2, cos, sin } from "../../math/elementary.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Pose, type Spot, seconds, throttle } from "./driver.ts";
import { apart, driveTowards, findWay, isOpen, PASSED } from "./wayfinding.ts";

export const skirmisherSettings = z.strictObject({
  kind: z.literal("skirmisher"),
  range: z.number().min(10).max(5000).describe("Metres that it keeps from the nearest enemy").default(90),
  speed: cruisingSpeed.default(6),
  pause: seconds.describe("Seconds that it holds each position").default(2),
});

/** Metres from one position to the next, at best: long enough for a shot to be led. */
const LEG = 55;
const PLACES_TRIED = 24;
/** It leaves its course once the enemy is nearer or further than these fraction of its range. */
const CROWDED = 0.62;
const DISTANT = 1.35;
/** Seconds: between such changes of mind, of getting nowhere before it backs off, and of backing off. */
const RETHINK = 5;
const STUCK = 1.2;
const BACK_OFF = 1.3;

/** Moves from one firing position to the next on a ring round the nearest enemy, by the shortest way round cover. */
export function skirmisher(
  { range, speed, pause }: z.output<typeof skirmisherSettings>,
  context: DriverContext,
): Driver {
  const { start, random } = context;
  const controls = { heading: start.heading, speed: 0 };
  let way: Spot[] = [];
  let waited = pause;
  let driven = 0;
  let stuck = 0;
  let backing = 0;

  function takeNewPosition(pose: Pose, enemy: Spot): void {
    const blocks = context.obstacles();
    const bearing = atan2(pose.x - enemy.x, pose.z - enemy.z);
    const places = Array.from({ length: PLACES_TRIED }, (_, index) => {
      const angle = bearing + random.between(-1, 1) * (index % 3 === 0 ? 2.4 : 1);
      const radius = range * random.between(0.9, 1.1);
      const spot = { x: enemy.x + radius * sin(angle), z: enemy.z + radius * cos(angle) };
      return {
        spot,
        cost: Math.abs(apart(pose, spot) - LEG) + random.between(0, 15) + (context.hasView(spot, enemy) ? 0 : 60),
      };
    })
      .filter(
        ({ spot }) => Math.max(Math.abs(spot.x), Math.abs(spot.z)) < context.mapSize / 2 - 12 && isOpen(spot, blocks),
      )
      .sort((a, b) => a.cost - b.cost);
    way = places.length > 0 ? findWay(pose, places[0].spot, blocks) : [];
    waited = driven = 0;
  }

  return {
    controls,
    steer(pose) {
      const enemy = context.nearestEnemy();
      stuck = Math.abs(controls.speed) > 1 && Math.abs(pose.speed) < 0.3 * Math.abs(controls.speed) ? stuck + TICK : 0;
      if (stuck > STUCK) [backing, stuck, way, waited] = [BACK_OFF, 0, [], pause];
      if (backing > 0) {
        backing -= TICK;
        controls.speed = backing > 0 ? -3 : 0;
        return;
      }
      if (way.length > 0 && apart(pose, way[0]) < PASSED) way.shift();
      driven += TICK;
      if (way.length === 0) waited += TICK;
      if (enemy) {
        const fraction = apart(pose, enemy) / range;
        const misplaced = driven > RETHINK && (fraction < CROWDED || fraction > DISTANT);
        if (misplaced || (way.length === 0 && waited > pause + 0.1)) takeNewPosition(pose, enemy);
      }
      if (way.length > 0) driveTowards(controls, pose, way[0], speed);
      else controls.speed = throttle(controls.speed, 0);
    },
  };
}
