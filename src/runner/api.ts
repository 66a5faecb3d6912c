// The types of `deflection/sim`: what is exported here is kept from release to release.
// They stand apart from the code in index.ts, so that a user's compiler needs none of the sim's libraries.
import type { DrivenTank, DriverFactory, DriverModule, Steering } from "../sim/drivers/custom-api.ts";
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
  /** Equal for runs that went exactly alike. Null if the run has not reached its end. */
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

/**
 * A copy of a tank at one moment, with what a driver module would sense then. Only a tank whose driver is "custom"
 * has a `reaction`, so any other's `incoming()` has a shell from its launch.
 */
export type TankState = Pick<
  DrivenTank,
  "time" | "position" | "velocity" | "heading" | "speed" | "health" | "incoming" | "nearestEnemy"
> & {
  readonly team: string;
  /** One that is "waiting" has yet to enter, and one that is "gone" has left the field. */
  readonly status: "waiting" | "alive" | "wrecked" | "gone";
};

/** By index into the scenario's tanks, for those whose driver is "custom". Each field stands until it is replaced. */
export type Orders = { readonly [tank: number]: Steering | undefined };

/** A run that you step. What it refuses, it refuses with an error named "InputError", and stays as it was. */
export interface Simulation {
  /** Whether there is nothing left to step: the run has reached its end, or the sim is disposed of. */
  readonly done: boolean;
  /** In the scenario's order. Each reading makes new copies, so read it once a step. */
  readonly tanks: TankState[];
  /** Simulates a sixtieth of a second. */
  step(orders?: Orders): void;
  /** The run so far. */
  report(): RunReport;
  /** Lets go of the sim's memory, even if you keep this object. */
  dispose(): void;
}

/** Sets a scenario up as `runScenario` does, for you to step. With no `driver`, the "custom" tanks take orders. */
export declare function createSim(scenario: Scenario, options?: SimOptions): Promise<Simulation>;
