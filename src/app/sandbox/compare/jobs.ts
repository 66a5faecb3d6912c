import { type Outcome, unchanging } from "../../../runner/comparison.ts";
import type { PredictorSource } from "../../../runner/custom/fault.ts";
import { changed, type SettingPath } from "../../../scenario/change.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Tape } from "../../../sim/tape.ts";
import type { ArmedGunnerSettings } from "../../../sim/weapons/registry.ts";
import { CUSTOM } from "../../../tracking/predictors/registry.ts";
import { Job } from "../../jobs/job.ts";
import type { Load } from "../../watched-worker.ts";

/** A scene, the tank in it whose gunner is on trial, the seconds of firing, and the user's predictor. */
export type Ground = { scenario: Scenario; tank: number; seconds: number; own: PredictorSource };
export type Entrant = { name: string; gunner: ArmedGunnerSettings };

/** The user's predictor goes along only if a gunner asks for it. */
export function loadOf({ tanks }: Scenario, own: PredictorSource): Load {
  return { tanks: tanks.length, predictor: tanks.some(({ gunner }) => gunner?.predictor === CUSTOM) ? own : undefined };
}

/** Tries one gunner in each of several versions of a scene. */
abstract class GunnerJob extends Job {
  /** For each version, once it has run. */
  readonly outcomes: (Outcome[] | undefined)[] = [];

  constructor(
    readonly ground: Ground,
    runs: number,
  ) {
    super(runs);
  }

  protected async tryEach(versions: Scenario[], tapes: Tape[]): Promise<void> {
    const { tank, own } = this.ground;
    await Promise.all(
      versions.map(async (version, index) => {
        const load = loadOf(version, own);
        this.outcomes[index] = await this.run(load, (api) => api.tryGunner(version, tank, tapes, load.predictor));
      }),
    );
  }
}

/** Each entrant takes the same place, against one recording of how the tanks drive. */
export class Comparison extends GunnerJob {
  constructor(
    ground: Ground,
    readonly entrants: Entrant[],
    driven: Promise<Tape | undefined> | undefined,
  ) {
    super(ground, entrants.length + 1);
    this.follow(this.compare(driven));
  }

  private async compare(driven: Promise<Tape | undefined> | undefined): Promise<void> {
    const { scenario, tank, seconds, own } = this.ground;
    const scene = unchanging(scenario, seconds);
    const [load, tape] = [loadOf(scene, own), await driven];
    const tapes = await this.run(load, (api) => api.recordMotion(scene, tape, load.predictor));
    await this.tryEach(
      this.entrants.map(({ gunner }) => changed(scene, [["tanks", tank, "gunner"], gunner])),
      tapes,
    );
  }
}

export class Sweep extends GunnerJob {
  constructor(
    ground: Ground,
    readonly setting: { name: string; path: SettingPath },
    readonly values: number[],
  ) {
    super(ground, values.length);
    this.follow(this.sweep());
  }

  private async sweep(): Promise<void> {
    const scene = unchanging(this.ground.scenario, this.ground.seconds);
    await this.tryEach(
      this.values.map((value) => changed(scene, [this.setting.path, value])),
      [],
    );
  }
}
