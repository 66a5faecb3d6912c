import { approach, clamp, toRadians } from "../../math/scalar.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Controls, Driver, Surroundings } from "./driver.ts";

/** m/s. */
export const TOP_SPEED = 13;
const REVERSE_SPEED = 8;
/** m/s². */
export const ENGINE = 6.5;
export const BRAKES = 11;
const COASTING = 5;
/** Radians a second, standing and at top speed, and radians a second squared. */
const PIVOT_RATE = toRadians(85);
export const TURN_RATE = toRadians(52);
const STEERING = 7;
/** The fraction of top speed lost for each unit of uphill grade, and gained downhill. */
const HILL_COST = 1.3;

/** The player's driving. A tank has weight: it gathers speed, labours uphill and takes a moment to swing. `power` scales its top speed. */
export function manualDriver(
  { start, gradeAhead }: { start: Controls } & Pick<Surroundings, "gradeAhead">,
  command: () => Command,
  power = 1,
): Driver {
  const controls = { heading: start.heading, speed: start.speed };
  let turnRate = 0;
  return {
    controls,
    steer(pose) {
      const throttle = clamp(command().throttle, -1, 1);
      const hill = clamp(1 - HILL_COST * gradeAhead(pose) * Math.sign(throttle), 0.45, 1.25);
      const goal = throttle * (throttle > 0 ? TOP_SPEED : REVERSE_SPEED) * hill * power;
      const rate = throttle === 0 ? COASTING : throttle * pose.speed < 0 ? BRAKES : ENGINE * hill;
      // Held to near the real speed, so that a wall or a ram takes the tank's way off.
      controls.speed = approach(clamp(controls.speed, pose.speed - 1, pose.speed + 1), goal, rate * TICK);
      const most = PIVOT_RATE + (TURN_RATE - PIVOT_RATE) * Math.min(1, Math.abs(pose.speed) / TOP_SPEED);
      turnRate = approach(turnRate, clamp(command().steer, -1, 1) * most, STEERING * TICK);
      controls.heading += turnRate * TICK;
    },
  };
}
