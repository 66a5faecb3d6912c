import { checkLimits } from "../ballistics/mount/limits.ts";
import type { SolverName, SolverOptions } from "../ballistics/options.ts";
import { chooseSolver } from "../ballistics/solvers/choice.ts";
import type { Solver } from "../ballistics/solvers/registry.ts";
import { checkOptionNames, readVector, reject } from "../ballistics/validate.ts";
import { scale, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { ModelFactory } from "../tracking/predictors/model.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import type { PredictorName } from "../tracking/predictors/registry.ts";
import type { BuiltInPredictor, GunnerOptions } from "./api.ts";
import type { Bounds } from "./battlefield.ts";
import { ALL_CHECKS, type Ballistics, type Checks, DEFAULTS, PRIORITY_NAMES, type Tactics } from "./config.ts";

/** Finds the predictors and solvers that an entry lets a gunner name. */
export type Kit = {
  predictor(given: PredictorName | PredictorFactory): ModelFactory;
  solver(name: SolverName): Solver;
};

/** Options as checked, with their defaults, and sharing nothing with the caller's. */
export type GunnerConfig = {
  /** Those that last, as they were given, for `configure` to add to. */
  given: GunnerOptions<never>;
  tactics: Tactics;
  ballistics: Ballistics;
  solver: Solver;
  createModel: ModelFactory;
  sensor: { noise: number; delay: number };
  bounds: Bounds | undefined;
  seed: number | undefined;
};

type Rule = [wanted: string, isMet: (value: number) => boolean];
const POSITIVE: Rule = ["a finite number above 0", (value) => value > 0 && value < Infinity];
const AMOUNT: Rule = ["a finite number, 0 or more", (value) => value >= 0 && value < Infinity];
const FRACTION: Rule = ["a number from 0 to 1", (value) => value >= 0 && value <= 1];
const RULES = {
  speed: ["a number above 0", (value) => value > 0],
  time: POSITIVE,
  maxTime: POSITIVE,
  turnRate: ["a number above 0", (value) => value > 0],
  elevationRate: ["a number above 0", (value) => value > 0],
  maxRange: ["a number, 0 or more", (value) => value >= 0],
  ammo: ["a whole number, 0 or more", (value) => value >= 0 && value === Math.floor(value)],
  burst: ["a whole number, 1 or more", (value) => value >= 1 && Number.isInteger(value)],
  seed: ["a whole number", Number.isInteger],
  yaw: ["a finite number", Number.isFinite],
  elevation: ["a number from -90 to 90", (value) => Math.abs(value) <= 90],
  rangingKept: FRACTION,
  minHitChance: FRACTION,
  maxHitRate: FRACTION,
  dispersion: ["a number from 0 to 45", (value) => value >= 0 && value <= 45],
  reload: AMOUNT,
  burstInterval: AMOUNT,
  windUp: AMOUNT,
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
  `predictor solver arc coveringFire gravity barrelLength wind minHeight integratorStep linearDamping dampingDelay
  elevationLimits yawLimits bounds checks squad priority focus holdFire position rotation velocity
  plane muzzles`.split(/\s+/);
export const OPTION_NAMES: string[] = [...Object.keys(RULES), ...OTHER_OPTIONS];

/** Seconds. */
const DEFAULT_MAX_TIME = 60;
/** Degrees a second. It stands for a turret that turns at once, without the arithmetic of infinity. */
const FASTEST_TURN = 1e12;
/** m/s. It stands for a beam, without the arithmetic of infinity. */
const LIGHT_SPEED = 299_792_458;
/** What means nothing to a gun in a plane, and to a beam. Each may still be given as 0, or as the low arc. */
const NOT_FLAT = ["gravity", "arc", "maxApex", "minHeight", "elevation", "elevationRate", "elevationLimits"] as const;
const NOT_BEAM = ["arc", "maxApex", "drag", "thrust", "linearDamping"] as const;
/** m/s: what a timed gunner ranks its targets by, if it is given no speed. */
const NOMINAL_SPEED = 60;

export function readOptions(options: GunnerOptions<never>, kit: Kit): GunnerConfig {
  checkOptionNames(options, OPTION_NAMES);
  const given: GunnerOptions<never> = Object.fromEntries(
    Object.entries(options).filter(([, value]) => value !== undefined),
  );
  for (const [name, [wanted, isMet]] of Object.entries<Rule>(RULES)) {
    const value = given[name as keyof typeof RULES];
    if (value !== undefined && !(typeof value === "number" && isMet(value))) reject(name, wanted, value);
  }
  if (![undefined, "xy"].includes(given.plane)) reject("plane", '"xy"', given.plane);
  if (given.plane) refuseAny(given, NOT_FLAT, 'plane: "xy", which has no height');
  if (given.speed === Infinity) refuseAny(given, NOT_BEAM, "speed: Infinity, which is a beam");
  if (given.burstInterval !== undefined && given.burst === undefined) throw new RangeError("burstInterval needs burst");
  const { predictor, sensorNoise, sensorDelay, seed } = { ...DEFAULTS, ...given };
  const [ballistics, solver] = readBallistics(given, kit);
  const tactics = readTactics(given);
  const bounds = given.bounds === undefined ? undefined : readBounds(given.bounds);
  const { checks, yawLimits, elevationLimits, muzzles } = tactics;
  const gravity = typeof given.gravity === "object" ? readVector(vec3(), given.gravity, "gravity") : given.gravity;
  const copies = { checks, yawLimits, elevationLimits, muzzles, bounds, gravity, wind: ballistics.wind };
  return {
    given: { ...given, ...copies, position: undefined, rotation: undefined, velocity: undefined, focus: undefined },
    tactics,
    ballistics,
    solver,
    createModel: (predictor as BuiltInPredictor | null)?.createModel ?? kit.predictor(predictor as PredictorName),
    sensor: { noise: sensorNoise, delay: sensorDelay },
    bounds,
    seed,
  };
}

function refuseAny(given: GunnerOptions<never>, names: readonly (keyof GunnerOptions)[], what: string): void {
  const name = names.find((each) => given[each] && given[each] !== "low");
  if (name) throw new RangeError(`${name} cannot go with ${what}`);
}

function readMuzzles({ muzzles, plane }: GunnerOptions<never>): Vec3[] | undefined {
  if (muzzles === undefined) return undefined;
  if (!(Array.isArray(muzzles) && muzzles.length > 0)) reject("muzzles", "a list of one or more vectors", muzzles);
  const offsets = muzzles.map((muzzle, index) => readVector(vec3(), muzzle, `muzzles[${index}]`));
  if (plane && offsets.some(({ y }) => y !== 0))
    throw new RangeError(
      "muzzles must be in the plane, with a y of 0: x is to the side of the barrel, and z is along it",
    );
  return offsets;
}

function readBallistics(given: GunnerOptions<never>, kit: Kit): [Ballistics, Solver] {
  const { speed, time, drag, thrust, minHeight, integratorStep, linearDamping, dampingDelay } = given;
  const { gravity = given.plane ? 0 : 9.81, gravityFactor, barrelLength = 0, maxApex } = { ...DEFAULTS, ...given };
  if (!["low", "high", "auto", undefined].includes(given.arc)) reject("arc", '"low", "high" or "auto"', given.arc);
  const asValue = (solver: SolverName | Solver): Solver =>
    (solver as Solver | null)?.measure ? (solver as Solver) : kit.solver(solver as SolverName);
  const named = given.solver === undefined ? undefined : asValue(given.solver);
  const solver = chooseSolver({ ...given, solver: named?.name });
  const value = named ?? asValue(solver);
  if (solver === "timed" ? time === undefined : speed === undefined)
    reject(solver === "timed" ? "time" : "speed", POSITIVE[0], undefined);
  const wind = given.wind === undefined ? undefined : readVector(vec3(), given.wind, "wind");
  const ballistics: Ballistics = {
    solver,
    speed: speed === Infinity ? LIGHT_SPEED : (speed ?? NOMINAL_SPEED),
    time: time ?? 0,
    gravity: typeof gravity === "object" ? readVector(vec3(), gravity, "gravity") : gravity,
    ...{ maxApex, barrelLength, drag, wind, thrust, minHeight, integratorStep, linearDamping, dampingDelay },
  };
  // The solver itself names any other option that is wrong.
  value.solve({ ...ballistics, origin: ZERO, target: { position: vec3(0, 0, 1) } } as SolverOptions<SolverName>);
  const pull = ballistics.gravity;
  return [
    { ...ballistics, gravity: typeof pull === "number" ? pull * gravityFactor : scale(pull, pull, gravityFactor) },
    value,
  ];
}

function readTactics(given: GunnerOptions<never>): Tactics {
  // A shell whose damage is not known is never counted on to destroy its target.
  const filled = { ...DEFAULTS, damage: 0, splashRadius: 0, shellRadius: 0, checks: {}, ...given };
  const { arc, minRange, maxRange = Infinity, elevationLimits, yawLimits, checks } = filled;
  const { time = 0, maxTime = Math.max(DEFAULT_MAX_TIME, time) } = given;
  if (maxTime < time) reject("maxTime", `no less than time (${time})`, maxTime);
  if (maxRange < minRange) reject("maxRange", `no less than minRange (${minRange})`, maxRange);
  const { priority } = given;
  if (!(priority === undefined || typeof priority === "function" || PRIORITY_NAMES.includes(priority)))
    reject("priority", `one of ${PRIORITY_NAMES.join(", ")}, or a function of a target`, priority);
  if (priority === "crowded" && !filled.splashRadius)
    throw new RangeError('priority needs a splashRadius to be "crowded"');
  checkLimits(given);
  checkOptionNames(checks, Object.keys(ALL_CHECKS), "checks.");
  const allChecks = { ...ALL_CHECKS };
  for (const name of Object.keys(allChecks) as (keyof Checks)[]) {
    const { [name]: isOn = true } = checks as Partial<Checks>;
    allChecks[name] = typeof isOn === "boolean" ? isOn : reject(`checks.${name}`, "true or false", isOn);
  }
  const { reload, burst, burstInterval, windUp, elevationRate, ammo, damage, splashRadius, shellRadius } = filled;
  if (!["boolean", "undefined"].includes(typeof filled.coveringFire))
    reject("coveringFire", "true or false", filled.coveringFire);
  const { dispersion, reaction, rangingError, rangingKept, minHitChance, maxHitRate, coveringFire } = filled;
  return {
    ...{ reload, burst, burstInterval, windUp, ammo, minRange, maxRange, maxTime, damage, splashRadius, shellRadius },
    ...{ dispersion, reaction, rangingError, rangingKept, minHitChance, maxHitRate, coveringFire },
    arc,
    turnRate: Math.min(filled.turnRate, FASTEST_TURN),
    elevationRate: elevationRate && Math.min(elevationRate, FASTEST_TURN),
    muzzles: readMuzzles(given),
    isFlat: given.plane !== undefined,
    elevationLimits: elevationLimits && [...elevationLimits],
    yawLimits: yawLimits && [...yawLimits],
    checks: allChecks,
    priority: undefined,
  };
}

function readBounds(bounds: NonNullable<GunnerOptions["bounds"]>): Bounds {
  const { min, max } = bounds ?? {};
  const read = { min: vec3(min?.x, min?.y, min?.z ?? -Infinity), max: vec3(max?.x, max?.y, max?.z ?? Infinity) };
  if (!(min?.x <= max?.x && min.y <= max.y && read.min.z <= read.max.z))
    reject("bounds", "{ min, max }, two vectors with min no greater than max", JSON.stringify(bounds));
  return read;
}
