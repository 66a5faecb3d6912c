import type { CustomDriver, DriverFactory, Steering } from "../../sim/drivers/custom-api.ts";
import { attempt, moduleFault, type Origin } from "./fault.ts";

export const STEERING_FIELDS: string[] = ["heading", "speed", "height"] satisfies (keyof Steering)[];
/** Beyond this a number can only be a mistake. */
const LARGEST = 1e12;

/** What is wrong with the value of a field of a `Steering`, if anything. */
export function steeringFault(value: unknown): string | undefined {
  if (value === undefined || (typeof value === "number" && Math.abs(value) < LARGEST)) return undefined;
  const found = typeof value === "string" ? JSON.stringify(value) : String(value);
  return `must be ${Number.isFinite(value) ? `within ±${LARGEST.toExponential()}` : "a finite number"}, not ${found}`;
}

function checked(name: string, given: unknown): Steering {
  if (given instanceof Promise) throw moduleFault(name, "steer() must answer at once, so it cannot be async");
  if (typeof given !== "object" || given === null)
    throw moduleFault(name, `steer() must return { heading, speed }, not ${String(given)}`);
  const steering: Record<string, unknown> = { ...given };
  for (const [field, value] of Object.entries(steering)) {
    if (!STEERING_FIELDS.includes(field))
      throw moduleFault(name, `steer() returned "${field}", but may only return ${STEERING_FIELDS.join(", ")}`);
    const fault = steeringFault(value);
    if (fault) throw moduleFault(name, `the ${field} that steer() returns ${fault}`);
  }
  return steering;
}

/** Makes a user's driver as safe to call as a built-in one: its answers are checked. */
export function guardDriver(create: DriverFactory, origin: Origin): DriverFactory {
  return (tank) => {
    const driver: CustomDriver | undefined = attempt(origin, () => create(tank));
    if (typeof driver?.steer !== "function")
      throw moduleFault(origin.name, "the default export must return an object with a steer() method");
    return { steer: () => attempt(origin, () => checked(origin.name, driver.steer())) };
  };
}
