import { InputError } from "../../../../io/error.ts";
import { vec3 } from "../../../../math/vec3.ts";
import { TICK } from "../../../../protocol/rules.ts";
import { withoutShellEffects } from "../../../../runner/comparison.ts";
import { modulesFor, tanksAsking, withPredictor } from "../../../../runner/custom/assign.ts";
import type { Modules } from "../../../../runner/custom/fault.ts";
import type { DrivingScript } from "../../../../runner/driving-script.ts";
import { hasWrecks, pathsOf, sweepResult, withSetting } from "../../../../runner/sweep.ts";
import { changed } from "../../../../scenario/change.ts";
import { tankName } from "../../../../scenario/names.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import type { ArmedGunnerSettings } from "../../../../sim/weapons/registry.ts";
import { CUSTOM } from "../../../../tracking/predictors/registry.ts";
import { LoggedJob } from "../../../jobs/logged-job.ts";
import type { ComparisonData, SweepData } from "../../../jobs/result-formats.ts";
import { fingerprint, type Inputs, type ResultLog } from "../../../jobs/result-log.ts";
import { codeInputs } from "../../../range/range-job.ts";
import { inPageWords } from "../names.ts";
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

/** Each entrant takes the same place, against one recording of how the tanks drive. */
export class Comparison extends LoggedJob<ComparisonData> {
  constructor(
    log: ResultLog<ComparisonData>,
    private readonly plan: ComparisonPlan,
  ) {
    const { scenario, seconds, entrants, drive } = plan;
    // Only the shots that flew while the user drove count against a drive.
    const from = (drive?.data.skipped ?? 0) * TICK;
    const to = drive ? from + drive.data.ticks * TICK : seconds;
    const target = scenario.tanks.find(({ team }) => team !== scenario.tanks[plan.tank]?.team);
    const data = {
      scene: { name: scenario.name, seed: scenario.seed },
      from,
      to,
      size: target && vec3(...target.size),
      entrants: entrants.map(({ name }) => ({ name })),
    };
    const ranOn = `${nameOf(plan)}, ${drive ? `against your drive of ${drive.ranOn}` : `for ${seconds} s`}`;
    super(log, { ranOn, inputs: comparisonInputs(plan), data }, entrants.length + 1);
    this.follow(this.compare());
  }

  private record(scene: Scenario): Promise<DrivingScript[]> {
    const { drive, own } = this.plan;
    const modules = modulesFor(scene, own);
    return this.run({ tanks: scene.tanks.length, ...modules }, (api) =>
      api.recordMotion(scene, drive && scriptOf(drive), modules),
    );
  }

  private async compare(): Promise<void> {
    const { scenario, tank, entrants, own, drive } = this.plan;
    const { data } = this.result;
    let scene = withoutShellEffects(scenario, data.to);
    const scripts = await this.record(scene).catch(async (error: Error) => {
      // The built-in predictors can still be compared when the user's is broken.
      if (error.name !== "InputError" || tanksAsking(scene, "predictor").length === 0) throw error;
      scene = withPredictor(scene, "linear");
      const recorded = await this.record(scene);
      this.excuse(error);
      return recorded;
    });
    const tries = entrants.map(async ({ gunner }, index) => {
      const version = changed(scene, [["tanks", tank, "gunner"], gunner]);
      const modules = modulesFor(version, own);
      const load = { tanks: version.tanks.length, ...modules };
      const shots = await this.run(load, (api) => api.tryGunner(version, tank, scripts, modules)).catch((error) =>
        this.excuse(error),
      );
      data.entrants[index].shots = shots?.filter(
        ({ time, flightTime }) => !drive || (time >= data.from && time + flightTime <= data.to),
      );
      if (shots) this.keep();
    });
    await Promise.all(tries);
  }
}

/** The same runs as `deflection sweep --tank`. */
export class SettingSweep extends LoggedJob<SweepData> {
  constructor(
    log: ResultLog<SweepData>,
    private readonly plan: SweepPlan,
  ) {
    const { scenario, setting, label, values, seconds, invulnerable } = plan;
    const data = {
      scene: { name: scenario.name, seed: scenario.seed },
      setting,
      label,
      values,
      results: [],
      hasWrecks: false,
    };
    const ranOn = `${nameOf(plan)}, by ${label}, for ${seconds} s${invulnerable ? ", invulnerable" : ""}`;
    super(log, { ranOn, inputs: sweepInputs(plan), data }, values.length);
    this.follow(this.sweep());
  }

  private versions(): Scenario[] {
    const { scenario, tank, seconds, setting, label, values, invulnerable } = this.plan;
    const scene = invulnerable ? withoutShellEffects(scenario, seconds) : { ...scenario, duration: seconds };
    try {
      return values.map((value) => withSetting(scene, label, pathsOf(scene, setting, tank), value));
    } catch (error) {
      throw error instanceof InputError ? new InputError(inPageWords(scenario, error.message)) : error;
    }
  }

  private async sweep(): Promise<void> {
    const { tank, own, values } = this.plan;
    const { data } = this.result;
    const runs = this.versions().map(async (version, index) => {
      const modules = modulesFor(version, own);
      const report = await this.run({ tanks: version.tanks.length, ...modules }, (api) =>
        api.runScenario(version, modules),
      );
      const value = values[index];
      data.results = [...data.results, { ...sweepResult(value, report, tank), value }].sort(
        (a, b) => a.value - b.value,
      );
      data.hasWrecks ||= hasWrecks(report);
      this.keep();
    });
    await Promise.all(runs);
  }
}
