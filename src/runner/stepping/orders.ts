import { InputError } from "../../io/error.ts";
import { suggest } from "../../scenario/messages.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { UnitDriverFactory } from "../../sim/drivers/custom.ts";
import type { Steering } from "../../sim/drivers/custom-api.ts";
import { STEERING_FIELDS, steeringFault } from "../custom/guard-driver.ts";

/** The fields that are set. A Map or a promise has none to list, and would pass for an empty object. */
function entriesOf(given: unknown, wanted: string): [string, unknown][] {
  const kind = Object.prototype.toString.call(given).slice("[object ".length, -1);
  if (kind === "Object" || kind === "Array")
    return Object.entries(given as object).filter(([, value]) => value !== undefined);
  throw new InputError(`${wanted}, not ${Object(given) === given ? `a ${kind}` : String(given)}`);
}

function checkedOrder(tank: string, given: unknown): Steering {
  const fields = entriesOf(given, `orders[${tank}] must be { heading, speed }`);
  for (const [field, value] of fields) {
    const fault = STEERING_FIELDS.includes(field)
      ? steeringFault(value)
      : `is not an order; ${suggest(field, STEERING_FIELDS)}`;
    if (fault) throw new InputError(`orders[${tank}].${field} ${fault}`);
  }
  return Object.fromEntries(fields);
}

/** What each "custom" tank was last told, which a driver repeats to the sim as a module's answer. */
export class StandingOrders {
  private readonly standing: Steering[];
  readonly driver: UnitDriverFactory = (_, unit) => ({ steer: () => this.standing[unit] });

  /** If a user's module drives the "custom" tanks, none takes orders. */
  constructor(
    private readonly scenario: Scenario,
    private readonly hasModule: boolean,
  ) {
    this.standing = scenario.tanks.map(() => ({}));
  }

  /** Takes all of them, or throws and takes none. */
  give(orders: unknown): void {
    const checked = entriesOf(orders, "The orders must be an object, such as { 1: { heading, speed } }").map(
      ([tank, order]) => [this.unitOf(tank), checkedOrder(tank, order)] as const,
    );
    for (const [unit, order] of checked) Object.assign(this.standing[unit], order);
  }

  private unitOf(key: string): number {
    const { tanks } = this.scenario;
    const unit = Number(key);
    if (String(unit) !== key || !tanks[unit])
      throw new InputError(
        `Orders go by a tank's index, as in { 1: { heading, speed } }. "${key}" is not one: the scenario has ${tanks.length}, counted from 0`,
      );
    if (tanks[unit].driver?.kind !== "custom")
      throw new InputError(`tanks[${unit}] takes no orders; give it the setting "driver": { "kind": "custom" }`);
    if (this.hasModule) throw new InputError(`tanks[${unit}] takes no orders, since the option driver drives it`);
    return unit;
  }
}
