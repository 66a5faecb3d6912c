import { CSV_VERSION, type CsvCell } from "../io/csv.ts";
import { InputError } from "../io/error.ts";
import { changed, type SettingPath, valueAt } from "../scenario/change.ts";
import { fieldName } from "../scenario/messages.ts";
import type { Scenario } from "../scenario/schema.ts";
import { AIMING_DEFAULTS } from "../sim/gunnery/settings.ts";
import type { RunReport } from "./api.ts";
import { setting } from "./setting.ts";
import { type Rate, rateOf } from "./statistics.ts";

export type SweepValue = number | string | boolean;
export type SweepResult = { value: SweepValue } & Rate;

export const MOST_VALUES = 1000;

/** `count` values from one end to the other. */
export function evenlySpaced(from: number, to: number, count: number): number[] {
  // Rounded, so that 0.1 + 0.2 is 0.3.
  const scale = Math.max(Math.abs(from), Math.abs(to));
  const decimals = Math.min(100, Math.max(0, 11 - Math.floor(Math.log10(scale || 1))));
  return Array.from({ length: count }, (_, step) => {
    return Number((from + ((to - from) * step) / (count - 1 || 1)).toFixed(decimals)) + 0;
  });
}

/**
 * Where a setting is, by its name in a file's messages, such as `world.drag` or `tanks[1].driver.speed`.
 * `gunner.speed` stands for every gunner's, or for that of `tank`; and `driver.speed` for every driver's.
 */
export function pathsOf(scenario: Scenario, name: string, tank?: number): SettingPath[] {
  const path = (name.match(/[^.[\]\s]+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const [first] = path;
  if (first === "gunner" || first === "driver") {
    const owners = [...scenario.tanks.keys()].filter(
      (index) => scenario.tanks[index][first] && (first === "driver" || (tank ?? index) === index),
    );
    if (owners.length === 0) throw new InputError(`${name} cannot be set, because no tank has a ${first}`);
    // Drivers of different kinds have different settings.
    const having = owners.filter((index) => valueAt(scenario.tanks[index], path) !== undefined);
    return (first === "driver" && having.length > 0 ? having : owners).map((index) => ["tanks", index, ...path]);
  }
  const home = (["gunner", "driver"] as const).find((part) =>
    scenario.tanks.some(
      (each) => each[part] && (first in each[part] || (part === "gunner" && first in AIMING_DEFAULTS)),
    ),
  );
  if (!Object.hasOwn(scenario, first) && (home || Object.hasOwn(scenario.world, first) || first === "drag"))
    throw new InputError(`${name} is not a setting; did you mean "${home ?? "world"}.${name}"?`);
  const gap = path.findIndex((step, depth) => {
    return typeof step === "number" && valueAt(scenario, path.slice(0, depth + 1)) === undefined;
  });
  if (gap >= 0) throw new InputError(`There is no ${fieldName(path.slice(0, gap + 1))}; entries count from 0`);
  return [path];
}

/** The scenario with a setting changed. A refusal calls the setting by `name`. */
export function withSetting(scenario: Scenario, name: string, paths: SettingPath[], value: SweepValue): Scenario {
  // Each tank is changed on its own, since changing the whole list once for each would take its length squared.
  const tanks: unknown[] = [...scenario.tanks];
  const changes = paths.map((path) => setting(scenario, path, value));
  try {
    if (changes.length === 1) return changed(scenario, changes[0]);
    for (const [[, index, ...within], given] of changes)
      tanks[index as number] = withValue(tanks[index as number], within, given);
    return changed(scenario, [["tanks"], tanks]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const field = paths.map(fieldName).find((each) => error.message.startsWith(`${each} `));
    throw new InputError(
      field ? name + error.message.slice(field.length) : `With ${name} at ${value}, ${error.message}`,
    );
  }
}

function withValue(branch: unknown, [step, ...rest]: SettingPath, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(branch, [step]), rest, value);
  return Object.assign(Array.isArray(branch) ? [...branch] : { ...(branch as object) }, { [step]: inner });
}

/** How one tank's gunner did in a run, or all of them together. */
export function sweepResult(value: SweepValue, report: RunReport, tank?: number): SweepResult {
  const { shots, hits } = tank === undefined ? report : report.tanks[tank];
  return { value, ...rateOf(hits, shots) };
}

export function hasWrecks({ tanks }: RunReport): boolean {
  return tanks.some(({ health }) => health === 0);
}

export function sweepRows(
  { name: scene, seed }: Pick<Scenario, "name" | "seed">,
  name: string,
  results: SweepResult[],
): Record<string, CsvCell>[] {
  return results.map((result) => ({ scene, seed, setting: name, ...result, version: CSV_VERSION }));
}
