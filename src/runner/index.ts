// Published as `deflection/sim`, with the types in api.ts.

import { InputError } from "../io/error.ts";
import { valueAt } from "../scenario/change.ts";
import { checkScenario } from "../scenario/check.ts";
import { type Fault, fieldName, MOST_FAULTS, suggest, versionFault } from "../scenario/messages.ts";
import type { Scenario } from "../scenario/schema.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { Sim } from "../sim/sim.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorName } from "../tracking/predictors/registry.ts";
import type * as api from "./api.ts";
import { tanksAsking, withDriver, withPredictor } from "./custom/assign.ts";
import type { ModuleKind } from "./custom/fault.ts";
import { guardDriver } from "./custom/guard-driver.ts";
import { guardPredictor } from "./custom/guard-predictor.ts";
import { factoryOf } from "./custom/version.ts";
import { StandingOrders } from "./stepping/orders.ts";
import { simulationOf } from "./stepping/simulation.ts";
import { ignoredSettings } from "./warnings.ts";

const OPTIONS: string[] = ["onShot", "predictor", "driver"] satisfies (keyof api.SimOptions)[];

function refusal(faults: Fault[]): InputError {
  const lines = faults.slice(0, MOST_FAULTS).map(({ path, message }) => `${fieldName(path)} ${message}`);
  return new InputError(lines.join("\n"));
}

function checked(given: unknown): Scenario {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new InputError("The scenario must be an object, such as JSON.parse gives for a scenario file.");
  const wrongVersion = versionFault(valueAt(given, ["version"]));
  if (wrongVersion) throw refusal([wrongVersion]);
  const verdict = checkScenario(given);
  if (!verdict.scenario) throw refusal(verdict.faults);
  for (const { message } of ignoredSettings(verdict.scenario)) process.emitWarning(message);
  // Checking shares the caller's lists, which the caller may change during the run.
  return structuredClone(verdict.scenario);
}

function builtIn(name: string): PredictorName {
  const known = PREDICTOR_NAMES.find((each) => each === name);
  if (!known) throw new InputError(`There is no predictor "${name}"; ${suggest(name, PREDICTOR_NAMES)}`);
  return known;
}

/** From a factory, or from a whole module. */
function factory<Factory>(kind: ModuleKind, given: Factory | { apiVersion: number; default: Factory }): Factory {
  if (typeof given === "function") return given as Factory;
  if (typeof given !== "object") throw new InputError(`${kind} must be a function, or a module that you have imported`);
  return factoryOf(kind, given as { apiVersion: number; default: Factory }, kind);
}

/** `needed` are the kinds of module that must be given if a tank asks for one. */
async function start(given: api.Scenario, options: api.SimOptions, needed: ModuleKind[]): Promise<api.Simulation> {
  let scenario = checked(given);
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw new InputError(`${unknown} is not an option; ${suggest(unknown, OPTIONS)}`);
  for (const kind of needed)
    if (!options[kind] && tanksAsking(scenario, kind).length > 0)
      throw new InputError(`A tank's ${kind} is "custom"; give yours as the option ${kind}`);

  const { onShot, predictor, driver } = options;
  if (predictor) scenario = withPredictor(scenario, typeof predictor === "string" ? builtIn(predictor) : CUSTOM);
  const ownPredictor =
    predictor && typeof predictor !== "string"
      ? guardPredictor(factory("predictor", predictor), { name: "predictor" })
      : undefined;
  const ownDriver = driver && guardDriver(factory("driver", driver), { name: "driver" });
  if (ownDriver) scenario = withDriver(scenario);
  const orders = new StandingOrders(scenario, Boolean(ownDriver));
  const sim = await Sim.create(scenario, await compileHavokInNode(), ownPredictor, ownDriver || orders.driver);
  return simulationOf(sim, orders, onShot);
}

export const createSim: typeof api.createSim = (scenario, options = {}) => start(scenario, options, ["predictor"]);

export const runScenario: typeof api.runScenario = async (scenario, options = {}) => {
  const sim = await start(scenario, options, ["predictor", "driver"]);
  while (!sim.done) sim.step();
  return sim.report();
};
