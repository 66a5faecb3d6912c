// The types of `deflection/sim`: what is exported here is kept from release to release.
// They stand apart from the code in index.ts, so that a user's compiler needs none of the sim's libraries.
import type { DriverFactory, DriverModule } from "../sim/drivers/custom-api.ts";
import type { PredictorFactory, PredictorModule } from "../tracking/predictors/predictor.ts";

export type {
  CustomDriver,
  DrivenTank,
  DriverFactory,
  DriverModule,
  IncomingShell,
  Steering,
} from "../sim/drivers/custom-api.ts";

/** Settings that are checked when the run starts, as a file's are. */
type Settings = { readonly [setting: string]: unknown };

/** A scenario, as in a file. `assets/scenario.schema.json` describes every setting. */
export type Scenario = Settings & {
  readonly version: number;
  readonly name?: string;
  readonly seed?: number;
  /** Seconds of firing. */
  readonly duration?: number;
  readonly world?: Settings;
  readonly tanks: readonly (Settings & {
    readonly team: string;
    /** [x, z], or [x, y, z] for a tank that flies. */
    readonly position: readonly number[];
    readonly gunner?: Settings;
    readonly driver?: Settings & { readonly kind: string };
  })[];
};

/** One shot, once it has ended. */
export type ShotReport = {
  /** Seconds into the run at which it was fired. */
  time: number;
  hit: boolean;
  /** Metres from the target's hull at the nearest; 0 for a hit. */
  miss: number;
  /** What did most to make it miss: "prediction", "laying", "dispersion", "flight" or "blocked". Empty for a hit. */
  cause: string;
  /** Metres from the target's centre to where the shell ended, in the frame of the target's hull. */
  ahead: number;
  right: number;
  /** Indices into the scenario's tanks. The target is −1 for a shot at a shell. */
  shooter: number;
  target: number;
  predictor: string;
  /** Metres from the muzzle to the planned intercept. */
  range: number;
  /** Seconds. */
  flightTime: number;
};

/** How one tank ended, and how it shot. */
export type TankReport = { team: string; health: number; shots: number; hits: number };

/** What `deflection run --json` prints. */
export type RunReport = {
  version: 1;
  name: string;
  seed: number;
  /** Sixtieths of a second that were simulated. */
  ticks: number;
  /** Equal for runs that went exactly alike. Null if the run was stopped early. */
  hash: string | null;
  shots: number;
  /** Direct hits on the living tank that was aimed at. */
  hits: number;
  misses: number;
  friendlyHits: number;
  /** Shells that ground or cover stopped well short. */
  blocked: number;
  /** Metres: the furthest that any shell strayed from its planned arc. */
  maxArcError: number;
  /** In the scenario's order. */
  tanks: TankReport[];
};

export type SimOptions = {
  /** Called as each shot ends. */
  onShot?(shot: ShotReport): void;
  /** Yours, or a built-in one's name. It goes to the gunners whose predictor is "custom", or to all if none is. */
  predictor?: PredictorFactory | PredictorModule | string;
  /** It drives the tanks whose driver is "custom", or the gunners' unarmed enemies if none is. */
  driver?: DriverFactory | DriverModule;
};

/** Runs a scenario to its end in Havok, in Node. It rejects with an error named "InputError" if what it is given is at fault. */
export declare function runScenario(scenario: Scenario, options?: SimOptions): Promise<RunReport>;
