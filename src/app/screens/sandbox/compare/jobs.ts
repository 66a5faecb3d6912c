import { InputError } from "../../../../io/error.ts";
import { vec3 } from "../../../../math/vec3.ts";
import { TICK } from "../../../../protocol/rules.ts";
import { withoutShellEffects } from "../../../../runner/comparison.ts";
import { modulesFor, tanksAsking, withPredictor } from "../../../../runner/custom/assign.ts";
import type { Modules } from "../../../../runner/custom/fault.ts";
import { hasWrecks, pathsOf, sweepResult, withSetting } from "../../../../runner/sweep.ts";
import { changed } from "../../../../scenario/change.ts";
import { tankName } from "../../../../scenario/names.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import type { ArmedGunnerSettings } from "../../../../sim/weapons/registry.ts";
import { CUSTOM } from "../../../../tracking/predictors/registry.ts";
import type { Job, JobApi } from "../../../jobs/job.ts";
import type { ComparisonData, SweepData } from "../../../jobs/result-formats.ts";
import { excuse, fingerprint, type Inputs, type ResultLog } from "../../../jobs/result-log.ts";
import { codeInputs } from "../../../range/range-job.ts";
import { inPageWords } from "../page-words.ts";
import { type SavedDrive, scriptOf } from "./drives.ts";

/** A scene, the tank in it whose gunner is on trial, the seconds of firing, and the user's modules. */
type Experiment = { scenario: Scenario; tank: number; seconds: number; own: Modules };
export type ComparedGunner = { name: string; gunner: ArmedGunnerSettings };
export type ComparisonPlan = Experiment & { entrants: ComparedGunner[]; drive: SavedDrive | undefined };
export type SweepPlan = Experiment & { setting: string; label: string; values: number[]; invulnerable: boolean };

function inputsOf({ scenario, tank, own }: Experiment, settings: unknown[], usesPredictor = false): Inputs {
  return {
    "the scene": fingerprint(scenario),
    "the gunner followed": String(tank),
    "the settings": fingerprint(JSON.stringify(settings)),
    ...codeInputs({ ...modulesFor(scenario, own), ...(usesPredictor && { predictor: own.predictor }) }),
  };
}

export function comparisonInputs(plan: ComparisonPlan): Inputs {
  const { seconds, entrants, drive } = plan;
  const usesPredictor = entrants.some(({ gunner }) => gunner.predictor === CUSTOM);
  const field = entrants.map(({ name }) => name);
  return inputsOf(plan, [field, drive ? [drive.at, drive.data.ticks] : seconds], usesPredictor);
}

export function sweepInputs(plan: SweepPlan): Inputs {
  return inputsOf(plan, [plan.seconds, plan.setting, plan.values, plan.invulnerable]);
}

const nameOf = ({ scenario, tank }: Experiment): string =>
  `“${scenario.name}” with the gunner of ${tankName(scenario, tank)}`;

/** A run is given only those of the user's modules that its scene asks for. */
function runScene<Result>(
  job: Job,
  scene: Scenario,
  own: Modules,
  ask: (api: JobApi, modules: Modules) => Promise<Result>,
): Promise<Result> {
  const modules = modulesFor(scene, own);
  return job.run({ tanks: scene.tanks.length, ...modules }, (api) => ask(api, modules));
}

/** Each entrant takes the same place, against one recording of how the tanks drive. */
export function runComparison(log: ResultLog<ComparisonData>, plan: ComparisonPlan): void {
  const { scenario, tank, seconds, own, entrants, drive } = plan;
  // Only the shots that flew while the user drove count against a drive.
  const from = (drive?.data.skipped ?? 0) * TICK;
  const to = drive ? from + drive.data.ticks * TICK : seconds;
  const target = scenario.tanks.find(({ team }) => team !== scenario.tanks[tank]?.team);
  const data = {
    scene: { name: scenario.name, seed: scenario.seed },
    from,
    to,
    size: target && vec3(...target.size),
    entrants: entrants.map(({ name }) => ({ name })),
  };
  const ranOn = `${nameOf(plan)}, ${drive ? `against your drive of ${drive.ranOn}` : `for ${seconds} s`}`;

  log.start({ ranOn, inputs: comparisonInputs(plan), data, size: entrants.length + 1 }, async (job, result) => {
    let scene = withoutShellEffects(scenario, to);
    const record = () =>
      runScene(job, scene, own, (api, modules) => api.recordMotion(scene, drive && scriptOf(drive), modules));
    const scripts = await record().catch(async (error: Error) => {
      // The built-in predictors can still be compared when the user's is broken.
      if (error.name !== "InputError" || tanksAsking(scene, "predictor").length === 0) throw error;
      scene = withPredictor(scene, "linear");
      const recorded = await record();
      excuse(result, error);
      return recorded;
    });
    const tries = entrants.map(async ({ name, gunner }, index) => {
      const version = changed(scene, [["tanks", tank, "gunner"], gunner]);
      const firing = runScene(job, version, own, (api, modules) => api.tryGunner(version, tank, scripts, modules));
      const fired = await firing.catch((error) => excuse(result, error));
      const shots = fired?.filter(({ time, flightTime }) => !drive || (time >= from && time + flightTime <= to));
      if (shots) log.keep(result, { entrants: result.data.entrants.with(index, { name, shots }) });
    });
    await Promise.all(tries);
  });
}

function sweptScenes({ scenario, tank, seconds, setting, label, values, invulnerable }: SweepPlan): Scenario[] {
  const scene = invulnerable ? withoutShellEffects(scenario, seconds) : { ...scenario, duration: seconds };
  try {
    return values.map((value) => withSetting(scene, label, pathsOf(scene, setting, tank), value));
  } catch (error) {
    throw error instanceof InputError ? new InputError(inPageWords(scenario, error.message)) : error;
  }
}

/** The same runs as `deflection sweep --tank`. */
export function runSettingSweep(log: ResultLog<SweepData>, plan: SweepPlan): void {
  const { scenario, tank, own, setting, label, values, seconds, invulnerable } = plan;
  const scene = { name: scenario.name, seed: scenario.seed };
  const data = { scene, setting, label, values, results: [], hasWrecks: false };
  const ranOn = `${nameOf(plan)}, by ${label}, for ${seconds} s${invulnerable ? ", invulnerable" : ""}`;

  log.start({ ranOn, inputs: sweepInputs(plan), data, size: values.length }, (job, result) => {
    const runs = sweptScenes(plan).map(async (version, index) => {
      const report = await runScene(job, version, own, (api, modules) => api.runScenario(version, modules));
      const point = { ...sweepResult(values[index], report, tank), value: values[index] };
      log.keep(result, {
        results: [...result.data.results, point].sort((a, b) => a.value - b.value),
        hasWrecks: result.data.hasWrecks || hasWrecks(report),
      });
    });
    return Promise.all(runs);
  });
}
