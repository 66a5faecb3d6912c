import * as z from "zod";
import { approach, clamp, toRadians, wrapAngle } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { spotDistance } from "../navigation/geometry.ts";
import { type Controls, cruisingSpeed, type DriverContext, type Pose } from "./driver.ts";
import { BRAKES, ENGINE, TURN_RATE } from "./manual.ts";
import { bearing } from "./steering.ts";

export const orbitSettings = z.strictObject({
  speed: cruisingSpeed.describe("m/s, forwards and in reverse").default(10),
  range: z
    .number()
    .min(10)
    .max(5000)
    .describe("Metres that it keeps from the nearest enemy; by default, as many as at its start")
    .optional(),
});

/** Seconds between looks at the enemy and the ground, and of driving that a look covers. */
const LOOK_INTERVAL = 0.25;
const LOOK_AHEAD = 3;
/** Radians by which it leaves the circle to regain its range: for each metre of error, and at most. */
const CLOSING = toRadians(1.5);
const MOST_CLOSING = toRadians(35);
/** Radians off its course that it tries in turn when the way is blocked. Those towards the enemy come first. */
const DETOURS = [0, 20, -20, 40, -40, 60, -60].map(toRadians);
/** Metres of room that it leaves when it stops. Room is measured for a hull's width, and its ends reach further. */
const MARGIN = 2.5;

/** The speed after `seconds` of making for `goal`, with the player's engine and brakes. */
export function speedAfter(speed: number, goal: number, seconds: number): number {
  return approach(speed, goal, ((goal - speed) * speed < 0 ? BRAKES : ENGINE) * seconds);
}

/** Keeps a hull side-on to the nearest enemy, so that all of its speed is across the line of fire. Its driver picks the speed. */
export class Orbit {
  readonly controls: Controls;
  /** Metres that the hull can drive in a straight line. */
  readonly room = { ahead: 0, behind: 0 };
  private course: number;
  private range: number | undefined;
  private untilLook = 0;

  constructor(
    private readonly settings: z.output<typeof orbitSettings>,
    private readonly context: DriverContext,
  ) {
    this.course = context.start.heading;
    this.controls = { heading: this.course, speed: 0 };
    this.range = settings.range;
  }

  /** The nearest to `goal` m/s from which it could still stop in time, once it has driven `travelled` metres further ahead. */
  safeSpeed(goal: number, travelled = 0): number {
    const most = (room: number): number => Math.sqrt(BRAKES * Math.max(0, room - MARGIN));
    return clamp(goal, -most(this.room.behind + travelled), most(this.room.ahead - travelled));
  }

  /** One tick of making for `goal` m/s, which is negative in reverse. */
  drive(pose: Pose, goal: number): void {
    const { controls, room } = this;
    this.untilLook -= TICK;
    if (this.untilLook <= 0) this.look(pose, goal < 0 ? -1 : 1);
    controls.heading += clamp(wrapAngle(this.course - controls.heading), -TURN_RATE * TICK, TURN_RATE * TICK);
    // Held to near the real speed, so that a wall or a ram takes the tank's way off.
    controls.speed = speedAfter(clamp(controls.speed, pose.speed - 1, pose.speed + 1), this.safeSpeed(goal), TICK);
    room.ahead -= pose.speed * TICK;
    room.behind += pose.speed * TICK;
  }

  /** `way` is 1 if it is to drive forwards, and −1 in reverse. */
  private look(pose: Pose, way: number): void {
    const { context, room } = this;
    const sight = this.settings.speed * LOOK_AHEAD + MARGIN;
    const roomOn = (heading: number, way: number): number =>
      context.navigator.roomAlong(pose, way > 0 ? heading : heading + Math.PI, sight);
    this.untilLook = LOOK_INTERVAL;
    room.ahead = roomOn(pose.heading, 1);
    room.behind = roomOn(pose.heading, -1);

    const enemy = context.nearestEnemy();
    if (!enemy) return;
    const distance = spotDistance(pose, enemy);
    this.range ??= distance;
    const inwards = bearing(pose, enemy);
    // 1 if the enemy is on its right.
    const side = wrapAngle(inwards - pose.heading) < 0 ? -1 : 1;
    const closing = clamp((distance - this.range) * CLOSING, -MOST_CLOSING, MOST_CLOSING);
    const courses = DETOURS.map((detour) => inwards - side * (Math.PI / 2 - way * (closing + detour)));
    this.course = courses.find((course) => roomOn(course, way) > sight / 2) ?? courses[0];
  }
}
