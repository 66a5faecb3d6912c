import { checkLimits } from "../ballistics/mount/limits.ts";
import type { Integration, SolverName, VectorLike } from "../ballistics/options.ts";
import { chooseSolver } from "../ballistics/solvers/choice.ts";
import { type AimOptions, solveAny } from "../ballistics/solvers/dispatch.ts";
import { solverNamed } from "../ballistics/solvers/registry.ts";
import { checkOptionNames, readVector, reject } from "../ballistics/validate.ts";
import { scale, vec3, ZERO } from "../math/vec3.ts";
import { readPredictor } from "../tracking/input.ts";
import type { ModelFactory } from "../tracking/predictors/model.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import type { PredictorName } from "../tracking/predictors/registry.ts";
import type { Bounds } from "./battlefield.ts";
import { ALL_CHECKS, type Ballistics, type Checks, DEFAULTS, type Tactics } from "./config.ts";
import { type SensorSettings, type Squad, SquadState } from "./squad/squad.ts";

/** Only `speed` or `time` is required. Units are metres, seconds and degrees. */
export type GunnerOptions = Partial<Omit<Tactics, "checks"> & Integration> & {
  /** Seconds until its first shell is loaded. */
  readyAfter?: number;
  /**
   * m/s. By default it is nominal: lift is added to it, so 20 leaves at 53 for a target 200 m away. It is the speed at the
   * muzzle with the exact, drag and rocket solvers.
   */
  speed?: number;
  /** Seconds of flight, in place of a `speed`. */
  time?: number;
  /** "linear" by default. It may be a predictor module's default export. */
  predictor?: PredictorName | PredictorFactory;
  /** By default "compensated", unless `arc`, `maxApex`, `time`, `drag` or `thrust` implies another. */
  solver?: SolverName;
  /** m/s²: a magnitude along −y, or a vector. 9.81 by default. */
  gravity?: number | VectorLike;
  /** How many times that gravity the shells fall with. */
  gravityFactor?: number;
  /** From the pivot to the muzzle. */
  barrelLength?: number;
  /** Metres above the arc's higher end. Each shell must then fall with its own shot's `gravity`. */
  maxApex?: number;
  /** 1/m. */
  drag?: number;
  /** m/s. It acts through `drag`. */
  wind?: VectorLike;
  /** m/s² along the barrel's direction at launch. */
  thrust?: number;
  /** An intercept at a smaller y is passed over. */
  minHeight?: number;
  /** The box that targets never leave, so that no forecast does. A side may be at infinity. */
  bounds?: { min: VectorLike; max: VectorLike };
  /** The standard deviation of each reading, in metres and m/s, and the seconds by which readings are late. */
  sensorNoise?: number;
  sensorDelay?: number;
  checks?: Partial<Checks>;
  /** A whole number that picks the gunner's random errors. By default, where it stands and its turn in its squad do. */
  seed?: number;
  /** Gunners in one squad share what they learn, and know of each other's shells. */
  squad?: Squad;
};

/** Options as checked, with their defaults, and sharing nothing with the caller's. */
export type GunnerConfig = {
  tactics: Tactics;
  ballistics: Ballistics;
  createModel: ModelFactory;
  sensor: SensorSettings;
  bounds: Bounds | undefined;
  readyAfter: number;
  seed: number | undefined;
  squad: SquadState | undefined;
};

type Rule = [wanted: string, isMet: (value: number) => boolean];
const POSITIVE: Rule = ["a finite number above 0", (value) => value > 0 && value < Infinity];
const AMOUNT: Rule = ["a finite number, 0 or more", (value) => value >= 0 && value < Infinity];
const FRACTION: Rule = ["a number from 0 to 1", (value) => value >= 0 && value <= 1];
const RULES = {
  speed: POSITIVE,
  time: POSITIVE,
  maxTime: POSITIVE,
  turnRate: ["a number above 0", (value) => value > 0],
  maxRange: ["a number, 0 or more", (value) => value >= 0],
  ammo: ["a whole number, 0 or more", (value) => value >= 0 && value === Math.floor(value)],
  burst: ["a whole number, 1 or more", (value) => value >= 1 && Number.isInteger(value)],
  seed: ["a whole number", Number.isInteger],
  rangingKept: FRACTION,
  minHitChance: FRACTION,
  dispersion: ["a number from 0 to 45", (value) => value >= 0 && value <= 45],
  reload: AMOUNT,
  readyAfter: AMOUNT,
  minRange: AMOUNT,
  damage: AMOUNT,
  splashRadius: AMOUNT,
  shellRadius: AMOUNT,
  reaction: AMOUNT,
  rangingError: AMOUNT,
  sensorNoise: AMOUNT,
  sensorDelay: AMOUNT,
  gravityFactor: AMOUNT,
  maxApex: AMOUNT,
  drag: AMOUNT,
  thrust: AMOUNT,
} satisfies Record<string, Rule>;
const OTHER_OPTIONS =
  `predictor solver arc gravity barrelLength wind minHeight integratorStep linearDamping dampingDelay
  elevationLimits yawLimits bounds checks squad`.split(/\s+/);
export const OPTION_NAMES: string[] = [...Object.keys(RULES), ...OTHER_OPTIONS];

/** Seconds. */
const DEFAULT_MAX_TIME = 60;
/** Degrees a second. It stands for a turret that turns at once, without the arithmetic of infinity. */
const FASTEST_TURN = 1e12;
/** m/s: what a timed gunner ranks its targets by, if it is given no speed. */
const NOMINAL_SPEED = 60;

export function readOptions(options: GunnerOptions): GunnerConfig {
  checkOptionNames(options, OPTION_NAMES);
  const given: GunnerOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  for (const [name, [wanted, isMet]] of Object.entries<Rule>(RULES)) {
    const value = given[name as keyof typeof RULES];
    if (value !== undefined && !(typeof value === "number" && isMet(value))) reject(name, wanted, value);
  }
  const { predictor, sensorNoise, sensorDelay, bounds, readyAfter, seed, squad } = { ...DEFAULTS, ...given };
  if (squad !== undefined && !(squad instanceof SquadState)) reject("squad", "what createSquad returns", squad);
  const ballistics = readBallistics(given);
  return {
    tactics: readTactics(given),
    ballistics,
    createModel: readPredictor(predictor),
    sensor: { noise: sensorNoise, delay: sensorDelay, seed: seed ?? 1 },
    bounds: bounds === undefined ? undefined : readBounds(bounds),
    readyAfter,
    seed,
    squad,
  };
}

function readBallistics(given: GunnerOptions): Ballistics {
  const { speed, time, drag, thrust, minHeight, integratorStep, linearDamping, dampingDelay } = given;
  const { gravity = 9.81, gravityFactor, barrelLength = 0, maxApex } = { ...DEFAULTS, ...given };
  if (!["low", "high", "auto", undefined].includes(given.arc)) reject("arc", '"low", "high" or "auto"', given.arc);
  if (given.solver !== undefined) solverNamed(given.solver);
  const solver = chooseSolver(given);
  if (solver === "timed" ? time === undefined : speed === undefined)
    reject(solver === "timed" ? "time" : "speed", POSITIVE[0], undefined);
  const wind = given.wind === undefined ? undefined : readVector(vec3(), given.wind, "wind");
  const ballistics: Ballistics = {
    solver,
    speed: speed ?? NOMINAL_SPEED,
    time: time ?? 0,
    gravity: typeof gravity === "object" ? readVector(vec3(), gravity, "gravity") : gravity,
    ...{ maxApex, barrelLength, drag, wind, thrust, minHeight, integratorStep, linearDamping, dampingDelay },
  };
  // The solver itself names any other option that is wrong.
  solveAny({ ...ballistics, origin: ZERO, target: { position: vec3(0, 0, 1) } } as AimOptions);
  const pull = ballistics.gravity;
  return { ...ballistics, gravity: typeof pull === "number" ? pull * gravityFactor : scale(pull, pull, gravityFactor) };
}

function readTactics(given: GunnerOptions): Tactics {
  // A shell whose damage is not known is never counted on to destroy its target.
  const filled = { ...DEFAULTS, damage: 0, splashRadius: 0, shellRadius: 0, checks: {}, ...given };
  const { arc, minRange, maxRange = Infinity, elevationLimits, yawLimits, checks } = filled;
  const { time = 0, maxTime = Math.max(DEFAULT_MAX_TIME, time) } = given;
  if (maxTime < time) reject("maxTime", `no less than time (${time})`, maxTime);
  if (maxRange < minRange) reject("maxRange", `no less than minRange (${minRange})`, maxRange);
  checkLimits(given);
  checkOptionNames(checks, Object.keys(ALL_CHECKS), "checks.");
  const allChecks = { ...ALL_CHECKS };
  for (const name of Object.keys(allChecks) as (keyof Checks)[]) {
    const { [name]: isOn = true } = checks as Partial<Checks>;
    allChecks[name] = typeof isOn === "boolean" ? isOn : reject(`checks.${name}`, "true or false", isOn);
  }
  const { reload, burst, ammo, damage, splashRadius, shellRadius } = filled;
  const { dispersion, reaction, rangingError, rangingKept, minHitChance } = filled;
  return {
    ...{ reload, burst, ammo, minRange, maxRange, maxTime, damage, splashRadius, shellRadius },
    ...{ dispersion, reaction, rangingError, rangingKept, minHitChance },
    arc,
    turnRate: Math.min(filled.turnRate, FASTEST_TURN),
    elevationLimits: elevationLimits && [...elevationLimits],
    yawLimits: yawLimits && [...yawLimits],
    checks: allChecks,
  };
}

function readBounds(bounds: NonNullable<GunnerOptions["bounds"]>): Bounds {
  const { min, max } = bounds ?? {};
  const read = { min: vec3(min?.x, min?.y, min?.z ?? -Infinity), max: vec3(max?.x, max?.y, max?.z ?? Infinity) };
  if (!(min?.x <= max?.x && min.y <= max.y && read.min.z <= read.max.z))
    reject("bounds", "{ min, max }, two vectors with min no greater than max", JSON.stringify(bounds));
  return read;
}
