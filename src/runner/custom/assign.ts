import { InputError } from "../../io/error.ts";
import { type Change, changed } from "../../scenario/change.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { CUSTOM, type PredictorChoice } from "../../tracking/predictors/registry.ts";
import { MODULE_KINDS, type ModuleKind, type Modules } from "./fault.ts";

type Tanks = Pick<Scenario, "tanks">;

function tanksWhere({ tanks }: Tanks, test: (tank: Scenario["tanks"][number]) => unknown): number[] {
  return tanks.flatMap((tank, index) => (test(tank) ? [index] : []));
}

/** The tanks whose predictor or driver is "custom". */
export function tanksAsking(scenario: Tanks, kind: ModuleKind): number[] {
  return tanksWhere(
    scenario,
    ({ gunner, driver }) => (kind === "driver" ? driver?.kind : gunner?.predictor) === CUSTOM,
  );
}

/** Those of a user's modules that a scenario asks for. */
export function modulesFor(scenario: Tanks, own: Modules): Modules {
  return Object.fromEntries(
    MODULE_KINDS.filter((kind) => tanksAsking(scenario, kind).length > 0).map((kind) => [kind, own[kind]]),
  );
}

/** A predictor goes to the gunners that ask for "custom", or to all if none does. */
export function withPredictor(scenario: Scenario, predictor: PredictorChoice): Scenario {
  const asking = new Set(tanksAsking(scenario, "predictor"));
  const tanks = scenario.tanks.map((tank, index) =>
    tank.gunner && (asking.size === 0 || asking.has(index)) ? { ...tank, gunner: { ...tank.gunner, predictor } } : tank,
  );
  return { ...scenario, tanks };
}

/** Hands some tanks to the user's driver. Each may go as fast as its old driver did. */
export function handedOver({ tanks }: Tanks, handed: number[]): Change {
  const isHanded = new Set(handed);
  const drivenByUser = tanks.map((tank, index) => {
    const { driver } = tank;
    if (!isHanded.has(index) || driver?.kind === CUSTOM) return tank;
    return { ...tank, driver: { kind: CUSTOM, speed: (driver && "speed" in driver && driver.speed) || undefined } };
  });
  return [["tanks"], drivenByUser];
}

/** A driver goes to the tanks that ask for "custom", or to every unarmed enemy of a gunner if none does. */
export function withDriver(scenario: Scenario): Scenario {
  if (tanksAsking(scenario, "driver").length > 0) return scenario;
  const armed = [...new Set(scenario.tanks.flatMap(({ team, gunner }) => (gunner ? [team] : [])))];
  const targets = tanksWhere(
    scenario,
    ({ team, gunner, player }) => !gunner && !player && armed.some((other) => other !== team),
  );
  if (targets.length === 0)
    throw new InputError('There is no tank for your driver. Give one the setting "driver": { "kind": "custom" }');
  return changed(scenario, handedOver(scenario, targets));
}
