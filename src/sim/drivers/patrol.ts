import * as z from "zod";
import { atan2, cos, sin } from "../../math/elementary.ts";
import { clamp, norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { type Place, place } from "../place.ts";
import {
  ACCELERATION,
  cruisingSpeed,
  type Driver,
  type DriverContext,
  type Manoeuvre,
  type Pose,
  seconds,
  throttle,
} from "./driver.ts";
import { flyRoute } from "./flight-route.ts";

export const patrolSettings = z.strictObject({
  kind: z.literal("patrol"),
  waypoints: z
    .array(place)
    .min(1)
    .max(10_000)
    .describe("[x, z] each, or [x, y, z] in the air; the last leads to the first"),
  speed: cruisingSpeed.default(6),
  pause: seconds.default(0),
});

/** Radians a tick, and m/s a tick. */
const PIVOT_STEP = toRadians(90) * TICK;
const SPEED_STEP = ACCELERATION * TICK;
/** Metres within which a waypoint is reached already, and within which the tank no longer steers for it. */
const REACHED = 0.05;
const FINAL_APPROACH = 2;
/** The most ticks between looks at the way, cruising and braking. */
const CRUISE_TICKS = 120;
const BRAKING_TICKS = 60;

/** The speed for this tick from which steady braking, tick by tick, stops after exactly `distance`. */
function stoppingSpeed(distance: number): number {
  return Math.sqrt((SPEED_STEP * SPEED_STEP) / 4 + 2 * ACCELERATION * Math.max(distance, 0)) - SPEED_STEP / 2;
}

/** A hold that ends a tick early, which leaves the last of any manoeuvre to be steered. */
function hold(ticks: number, turn: number, gain: number): Manoeuvre | undefined {
  return ticks >= 2 ? { ticks: Math.floor(ticks) - 1, turn, gain } : undefined;
}

/** Straight lines between waypoints. At each it brakes to a stop, waits, pivots and pulls away. */
export function patrol({ waypoints, speed, pause }: z.output<typeof patrolSettings>, { start }: DriverContext): Driver {
  const route = (): Place[] => [...waypoints, waypoints[0]];
  if (start.height !== undefined) return { ...flyRoute(start, waypoints, speed, { pause }), route };
  const bearingOfNext = (pose: Pose): number => atan2(waypoints[next][0] - pose.x, waypoints[next][1] - pose.z);

  // A tank that starts on its first waypoint makes for the one after.
  let next = waypoints.findIndex(([x, z]) => norm(x - start.x, z - start.z) > REACHED);
  let phase: "drive" | "wait" | "pivot" = "drive";
  let waited = 0;
  const controls = next < 0 ? { heading: start.heading, speed: 0 } : { heading: bearingOfNext(start), speed };

  /** Gives the radians that are then left to turn. */
  function turnToNext(pose: Pose): number {
    const left = wrapAngle(bearingOfNext(pose) - controls.heading);
    const step = clamp(left, -PIVOT_STEP, PIVOT_STEP);
    controls.heading += step;
    return left - step;
  }

  function drive(pose: Pose): Manoeuvre | undefined {
    const x = waypoints[next][0] - pose.x;
    const z = waypoints[next][1] - pose.z;
    const ahead = x * sin(controls.heading) + z * cos(controls.heading);
    const onCourse = norm(x, z) <= FINAL_APPROACH || (ahead > 0 && turnToNext(pose) === 0);
    // Pulling away builds on the speed asked for, which bumps do not disturb, unless the tank is being held back.
    const pace = throttle(Math.min(controls.speed, pose.speed + 1), speed);
    const limit = stoppingSpeed(ahead);
    controls.speed = Math.max(Math.min(pace, limit), throttle(controls.speed, 0) - 0.01, 0);
    if (ahead <= REACHED / 10 && controls.speed <= SPEED_STEP) {
      controls.speed = waited = 0;
      phase = "wait";
    }
    if (!onCourse || phase === "wait") return undefined;
    if (controls.speed === limit) return hold(Math.min(limit / SPEED_STEP - 2, BRAKING_TICKS), 0, -SPEED_STEP);
    // Ticks that it could go at full speed before it must brake.
    const free = (ahead - (speed * speed) / (2 * ACCELERATION)) / (speed * TICK) - 1;
    if (controls.speed === speed) return hold(Math.min(free, CRUISE_TICKS), 0, 0);
    return hold(Math.min(free, (speed - controls.speed) / SPEED_STEP), 0, SPEED_STEP);
  }

  function pivot(pose: Pose): Manoeuvre | undefined {
    const left = turnToNext(pose);
    if (left === 0) phase = "drive";
    return hold(Math.abs(left) / PIVOT_STEP, Math.sign(left) * PIVOT_STEP, 0);
  }

  function wait(elapsed: number): Manoeuvre | undefined {
    waited += elapsed;
    if (waited * TICK < pause) return hold(pause / TICK - waited, 0, 0);
    const reached = waypoints[next];
    next = (next + 1) % waypoints.length;
    waited = 0;
    if (norm(waypoints[next][0] - reached[0], waypoints[next][1] - reached[1]) > REACHED) phase = "pivot";
    return undefined;
  }

  return {
    controls,
    route,
    steer(pose, elapsed) {
      if (next < 0) return hold(CRUISE_TICKS, 0, 0);
      return phase === "drive" ? drive(pose) : phase === "pivot" ? pivot(pose) : wait(elapsed);
    },
  };
}
