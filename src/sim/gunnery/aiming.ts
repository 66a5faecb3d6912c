import type { UnpoweredSolverName } from "../../ballistics/options.ts";
import {
  type Choices,
  type Conflict,
  conflictIn,
  impliedSolver,
  ownOptionsOf,
} from "../../ballistics/solvers/choice.ts";
import { type ArmedGunnerSettings, WEAPONS } from "../weapons/registry.ts";
import { AIMING_DEFAULTS } from "./settings.ts";

// The solvers' rule, for a scenario's gunner. It turns on what was written, so these settings are filled in only here.

type Aiming = typeof AIMING_DEFAULTS;

/** Of the options that only some solvers take, those that a scenario's gunner has. */
const SOLVER_SETTINGS = ["arc", "speed", "maxApex", "time"] as const;
type SolverSetting = (typeof SOLVER_SETTINGS)[number];

export function settingsOf(solver: UnpoweredSolverName): SolverSetting[] {
  return SOLVER_SETTINGS.filter((name) => ownOptionsOf(solver).includes(name));
}

export function settingsNotOf(solver: UnpoweredSolverName): SolverSetting[] {
  return SOLVER_SETTINGS.filter((name) => !ownOptionsOf(solver).includes(name));
}

/** To name a solver that ignores the air is an experiment, so the air counts only when none is named. */
function choicesOf(gunner: ArmedGunnerSettings, drag: number | undefined): Choices {
  const { solver, arc, speed, maxApex, time, rangingError, rangingKept, weapon } = gunner;
  const isBlown = solver === undefined && !WEAPONS[weapon].ignoresAir;
  return { solver, arc, speed, maxApex, time, rangingError, rangingKept, drag: isBlown ? drag : undefined };
}

/** How a gunner aims in a world with that `drag`: as it says, or else as its weapon does, or else as any gunner does. */
export function aimingOf(gunner: ArmedGunnerSettings, drag: number | undefined): Aiming {
  const usual = { ...AIMING_DEFAULTS, ...WEAPONS[gunner.weapon].gunner };
  const { speed = usual.speed, maxApex = usual.maxApex, time = usual.time } = gunner;
  const { rangingError = usual.rangingError, rangingKept = usual.rangingKept } = gunner;
  const solver = impliedSolver(choicesOf(gunner, drag), usual.solver) as UnpoweredSolverName;
  return { solver, speed, maxApex, time, rangingError, rangingKept };
}

/** The first of a gunner's settings that would not be obeyed, if any. */
export function conflictOf(gunner: ArmedGunnerSettings, drag: number | undefined): Conflict | undefined {
  if (gunner.priority === "crowded" && !WEAPONS[gunner.weapon].splash)
    return `priority needs a weapon with a blast to be "crowded", not ${gunner.weapon}`;
  if (gunner.burstInterval !== undefined && gunner.burst === 1) return "burstInterval needs a burst of 2 or more";
  const inVacuum = conflictIn(choicesOf(gunner, undefined));
  if (inVacuum || !conflictIn(choicesOf(gunner, drag))) return inVacuum;
  const way = `leave it out, or give "solver": "${aimingOf(gunner, undefined).solver}" to ignore the air`;
  return `${gunner.time === undefined ? "maxApex" : "time"} cannot go with world.drag, since no solver takes both; ${way}`;
}

/** The gunner without the settings that `solver` does not take. */
export function fittedTo(gunner: ArmedGunnerSettings, solver: UnpoweredSolverName): ArmedGunnerSettings {
  const fitted: Partial<ArmedGunnerSettings> = { ...gunner };
  for (const name of settingsNotOf(solver)) delete fitted[name];
  return { ...fitted, arc: fitted.arc ?? "low" } as ArmedGunnerSettings;
}

/** The gunner with that solver named, or with none. */
export function withSolver(gunner: ArmedGunnerSettings, solver: UnpoweredSolverName | undefined): ArmedGunnerSettings {
  return { ...(solver ? fittedTo(gunner, solver) : gunner), solver };
}
