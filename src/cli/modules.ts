import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Option } from "commander";
import { decodeText } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { tanksAsking, withDriver, withPredictor } from "../runner/custom/assign.ts";
import type { ModuleKind, ModuleSource, Modules } from "../runner/custom/fault.ts";
import { suggest } from "../scenario/messages.ts";
import { tankName } from "../scenario/names.ts";
import type { Scenario } from "../scenario/schema.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorName } from "../tracking/predictors/registry.ts";
import { readBytes, typedPath } from "./files.ts";
import { plain } from "./output/plain.ts";

export type ModuleOptions = { [Kind in ModuleKind]?: string[] };

/** An option that may be given more than once. */
export function moduleOption(flags: string, meaning: string): Option {
  return new Option(flags, `${meaning}; repeat it to compare several`).argParser((name, earlier?: string[]) => [
    ...new Set([...(earlier ?? []), name]),
  ]);
}

export const predictorOption = (): Option =>
  moduleOption("--predictor <file-or-name>", "aim with your own module, or with a built-in predictor");
export const driverOption = (): Option =>
  moduleOption("--driver <file>", 'drive the tanks whose driver is "custom" with your own module');

export async function readModule(kind: ModuleKind, name: string): Promise<ModuleSource> {
  if (name.trim() === "") throw new InputError(`--${kind} was given an empty name`);
  const path = typedPath(name);
  const text = decodeText(await readBytes(path, name), name);
  // Node calls a file by its real path. What comes through a pipe has none, and cannot import its neighbours.
  return { name, text, url: pathToFileURL(await realpath(path).catch(() => path)).href };
}

/** What `--predictor` names: a built-in predictor, or a module's file. */
export async function readPredictorOption(name: string): Promise<PredictorName | ModuleSource> {
  const builtIn = PREDICTOR_NAMES.find((known) => known === name);
  if (builtIn) return builtIn;
  if (/^[^./\\]+$/.test(name) && !existsSync(typedPath(name)))
    throw new InputError(`${name}: no such file or predictor; ${suggest(name, PREDICTOR_NAMES)}`);
  return readModule("predictor", name);
}

/** One predictor with one driver. `labels` names whichever of the two there are several of, to tell entrants apart. */
export type Matchup = { scenario: Scenario; modules: Modules; labels: { [Kind in ModuleKind]?: string } };

function driven(scenario: Scenario): Scenario {
  const handed = withDriver(scenario);
  if (handed === scenario) return scenario;
  const tanks = tanksAsking(handed, "driver");
  const names = tanks.length > 5 ? `${tanks.length} tanks` : tanks.map((tank) => tankName(handed, tank)).join(", ");
  console.error(plain(`No tank's driver is "custom", so yours drives the gunners' unarmed enemies: ${names}.`));
  return handed;
}

/** The scenario with each `--predictor` against each `--driver`. `source` names it in messages. */
export async function matchupsOf(given: Scenario, source: string, options: ModuleOptions): Promise<Matchup[]> {
  if (!options.predictor && tanksAsking(given, "predictor").length > 0)
    throw new InputError(`${source}: a gunner's predictor is "custom"; give its module with --predictor ./mine.js`);
  if (!options.driver && tanksAsking(given, "driver").length > 0)
    throw new InputError(`${source}: a tank's driver is "custom"; give its module with --driver ./mine.js`);
  const predictors = await Promise.all(options.predictor?.map(readPredictorOption) ?? [undefined]);
  const drivers = await Promise.all(options.driver?.map((name) => readModule("driver", name)) ?? [undefined]);
  const scenario = options.driver ? driven(given) : given;
  return drivers.flatMap((driver) =>
    predictors.map((predictor, index) => {
      const file = typeof predictor === "object" ? predictor : undefined;
      return {
        scenario: predictor ? withPredictor(scenario, typeof predictor === "object" ? CUSTOM : predictor) : scenario,
        modules: { predictor: file, driver },
        labels: {
          ...(predictors.length > 1 && { predictor: options.predictor?.[index] }),
          ...(drivers.length > 1 && { driver: driver?.name }),
        },
      };
    }),
  );
}
