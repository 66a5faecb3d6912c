import * as z from "zod";
import { clamp, norm, toRadians } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import {
  advance,
  type Controls,
  cruisingSpeed,
  type Driver,
  type DriverContext,
  type Pose,
  seconds,
  type Threat,
  throttle,
} from "./driver.ts";
import { turnHome, wandererSettings } from "./wanderer.ts";

export const dodgerSettings = z.strictObject({
  kind: z.literal("dodger"),
  speed: cruisingSpeed.default(10),
  reaction: seconds.describe("Seconds from a launch until it sees where the shell will land").default(0.5),
  leash: wandererSettings.shape.leash,
});

/** Metres: a shell due this near to where the tank is heading sets off a dodge. */
const DANGER = 8;
const DODGE_SECONDS = 1.5;
/** Radians a second. */
const SWERVE = toRadians(45);
const HOMING = toRadians(30);

/** A side of −1 or 1 swerves, and 0 brakes. */
type Dodge = { side: number; secondsLeft: number };

/** Cruises near home. When it sees a shell that would hit, it swerves left, swerves right or brakes, at random. */
export function dodger({ speed, reaction, leash }: z.output<typeof dodgerSettings>, context: DriverContext): Driver {
  const { start, random } = context;
  const controls = { heading: start.heading, speed };
  let dodge: Dodge = { side: 0, secondsLeft: 0 };
  let seen = new Set<number>();

  function work(controls: Controls, pose: Pose, manoeuvre: Dodge): void {
    const dodging = manoeuvre.secondsLeft > 0;
    controls.heading +=
      (dodging ? manoeuvre.side * SWERVE : clamp(turnHome(pose, start, leash), -HOMING, HOMING)) * TICK;
    controls.speed = throttle(controls.speed, dodging && manoeuvre.side === 0 ? 0 : speed);
    manoeuvre.secondsLeft -= TICK;
  }

  /** Drives on in its mind, with the dodge that it has begun, until the shell lands. */
  function isInDanger(pose: Pose, { point, arrivesIn }: Threat): boolean {
    const future = { ...pose };
    const manoeuvre = { ...dodge };
    for (let time = 0; time < arrivesIn; time += TICK) {
      work(future, future, manoeuvre);
      advance(future, future);
    }
    return norm(future.x - point.x, future.z - point.z) < DANGER;
  }

  return {
    controls,
    steer(pose) {
      const visible = context.threats().filter(({ age }) => age >= reaction);
      if (visible.some((threat) => !seen.has(threat.shell) && isInDanger(pose, threat))) {
        dodge = { side: Math.floor(random.between(-1, 2)), secondsLeft: DODGE_SECONDS };
      }
      seen = new Set(visible.map(({ shell }) => shell));
      work(controls, pose, dodge);
    },
  };
}
