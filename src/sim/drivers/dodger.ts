import * as z from "zod";
import { cos, sin } from "../../math/elementary.ts";
import { clamp, norm, toRadians } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Pose, seconds, type Threat, throttle } from "./driver.ts";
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

function endangers({ point, arrivesIn }: Threat, { x, z, heading, speed }: Pose, rate: number): boolean {
  const course = heading + (rate * arrivesIn) / 2;
  return norm(x + sin(course) * speed * arrivesIn - point.x, z + cos(course) * speed * arrivesIn - point.z) < DANGER;
}

/** Cruises near home. When it sees a shell that would hit, it swerves left, swerves right or brakes, at random. */
export function dodger({ speed, reaction, leash }: z.output<typeof dodgerSettings>, context: DriverContext): Driver {
  const { start, random } = context;
  const controls = { heading: start.heading, speed };
  let seen = new Set<number>();
  /** −1 and 1 swerve; 0 brakes. */
  let dodge = 0;
  let dodgeFor = 0;
  return {
    controls,
    steer(pose) {
      const dodging = dodgeFor > 0;
      const rate = dodging ? dodge * SWERVE : clamp(turnHome(pose, start, leash), -HOMING, HOMING);
      controls.heading += rate * TICK;
      controls.speed = throttle(controls.speed, dodging && dodge === 0 ? 0 : speed);
      dodgeFor -= TICK;

      const visible = context.threats().filter(({ age }) => age >= reaction);
      if (visible.some((threat) => !seen.has(threat.shell) && endangers(threat, pose, rate))) {
        dodge = Math.floor(random.between(-1, 2));
        dodgeFor = DODGE_SECONDS;
      }
      seen = new Set(visible.map(({ shell }) => shell));
    },
  };
}
