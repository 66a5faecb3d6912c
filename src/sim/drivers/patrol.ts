import * as z from "zod";
import { atan2, cos, sin } from "../../math/elementary.ts";
import { clamp, norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import {
  ACCELERATION,
  coordinate,
  cruisingSpeed,
  type Driver,
  type DriverContext,
  type Pose,
  seconds,
  throttle,
} from "./driver.ts";

export const patrolSettings = z.strictObject({
  kind: z.literal("patrol"),
  waypoints: z
    .array(z.tuple([coordinate, coordinate]))
    .min(1)
    .max(10_000)
    .describe("[x, z] each; the last leads to the first"),
  speed: cruisingSpeed.default(6),
  pause: seconds.default(0),
});

/** Radians a tick. */
const PIVOT_STEP = toRadians(90) * TICK;
/** Metres within which a waypoint is reached already, and within which the tank no longer steers for it. */
const REACHED = 0.05;
const FINAL_APPROACH = 2;

/** The speed for this tick from which steady braking, tick by tick, stops after exactly `distance`. */
function stoppingSpeed(distance: number): number {
  const step = ACCELERATION * TICK;
  return Math.sqrt((step * step) / 4 + 2 * ACCELERATION * Math.max(distance, 0)) - step / 2;
}

/** Straight lines between waypoints. At each it brakes to a stop, waits, pivots and pulls away. */
export function patrol({ waypoints, speed, pause }: z.output<typeof patrolSettings>, { start }: DriverContext): Driver {
  const distanceTo = ([x, z]: [number, number], pose: Pose): number => norm(x - pose.x, z - pose.z);
  const bearingOfNext = (pose: Pose): number => atan2(waypoints[next][0] - pose.x, waypoints[next][1] - pose.z);

  // A tank that starts on its first waypoint makes for the one after.
  let next = waypoints.findIndex((waypoint) => distanceTo(waypoint, start) > REACHED);
  let phase: "drive" | "wait" | "pivot" = "drive";
  let waited = 0;
  const controls = next < 0 ? { heading: start.heading, speed: 0 } : { heading: bearingOfNext(start), speed };

  /** Says whether it has arrived there. */
  function turnToNext(pose: Pose): boolean {
    const left = wrapAngle(bearingOfNext(pose) - controls.heading);
    controls.heading += clamp(left, -PIVOT_STEP, PIVOT_STEP);
    return Math.abs(left) <= PIVOT_STEP;
  }

  function drive(pose: Pose): void {
    const [x, z] = waypoints[next];
    const distance = distanceTo(waypoints[next], pose);
    const ahead = (x - pose.x) * sin(controls.heading) + (z - pose.z) * cos(controls.heading);
    if (distance > FINAL_APPROACH && ahead > 0) turnToNext(pose);
    // Pulling away builds on the speed asked for, which bumps do not disturb, unless the tank is being held back.
    const pace = throttle(Math.min(controls.speed, pose.speed + 1), speed);
    controls.speed = Math.max(Math.min(pace, stoppingSpeed(ahead)), throttle(controls.speed, 0) - 0.01, 0);
    if (ahead > REACHED / 10 || controls.speed > ACCELERATION * TICK) return;
    controls.speed = waited = 0;
    phase = "wait";
  }

  return {
    controls,
    route: () => [...waypoints, waypoints[0]],
    steer(pose) {
      if (next < 0) return;
      if (phase === "drive") drive(pose);
      else if (phase === "pivot" && turnToNext(pose)) phase = "drive";
      else if (phase === "wait" && ++waited * TICK >= pause) {
        const reached = waypoints[next];
        next = (next + 1) % waypoints.length;
        waited = 0;
        if (norm(waypoints[next][0] - reached[0], waypoints[next][1] - reached[1]) > REACHED) phase = "pivot";
      }
    },
  };
}
