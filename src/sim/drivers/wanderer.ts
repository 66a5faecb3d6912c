import * as z from "zod";
import { atan2 } from "../../math/elementary.ts";
import { norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext, type Pose } from "./driver.ts";

export const wandererSettings = z.strictObject({
  kind: z.literal("wanderer"),
  speed: cruisingSpeed.default(10),
  turnRate: z.number().min(0).max(180).describe("Degrees a second: the most that it turns, either way").default(30),
  leash: z.number().min(0).max(1e6).describe("Metres from its start beyond which it turns homeward").default(40),
});

/** Seconds for which one turn rate is held. */
const HOLD = { least: 2, most: 6 };

/** Radians that a tank must turn to face where it started, or 0 while it is within its leash. */
export function turnHome(pose: Pose, start: Pose, leash: number): number {
  const x = start.x - pose.x;
  const z = start.z - pose.z;
  return norm(x, z) > leash ? wrapAngle(atan2(x, z) - pose.heading) : 0;
}

/** Draws a new turn rate every few seconds. Far from home only the turn's side is chosen, so it stays as hard to guess. */
export function wanderer(
  { speed, turnRate, leash }: z.output<typeof wandererSettings>,
  { start, random }: DriverContext,
): Driver {
  const controls = { heading: start.heading, speed };
  let rate = 0;
  let holdFor = 0;
  return {
    controls,
    steer(pose) {
      holdFor -= TICK;
      if (holdFor <= 0) {
        holdFor = random.between(HOLD.least, HOLD.most);
        rate = toRadians(random.between(-turnRate, turnRate));
        if (rate * turnHome(pose, start, leash) < 0) rate = -rate;
      }
      controls.heading += rate * TICK;
    },
  };
}
