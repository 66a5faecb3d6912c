import { ownOptionsOf } from "../../ballistics/solvers/choice.ts";
import { type Ballistics, DEFAULTS, type Tactics } from "../../gunner/config.ts";
import type { FireOrder } from "../../gunner/mount/firing.ts";
import type { Shape } from "../../math/shape.ts";
import { ZERO } from "../../math/vec3.ts";
import { barrelLengthOf, SHELL, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Air } from "../air.ts";
import type { Shell } from "../state/shells.ts";
import { type ArmedGunnerSettings, WEAPONS } from "../weapons/registry.ts";
import { aimingOf } from "./aiming.ts";

// Between a scenario's settings and the gunner, which knows nothing of ticks, weapons or planted bugs.

export const inWholeTicks = (seconds: number): number => Math.round(seconds * TICKS_PER_SECOND) * TICK;

export function tacticsOf(settings: ArmedGunnerSettings): Tactics {
  const { rangingError, rangingKept } = aimingOf(settings, undefined);
  return {
    arc: settings.arc,
    reload: Math.max(TICK, inWholeTicks(settings.reload)),
    burst: settings.burst,
    burstInterval: Math.max(TICK, inWholeTicks(settings.burstInterval ?? DEFAULTS.burstInterval)),
    windUp: inWholeTicks(settings.windUp),
    elevationRate: settings.elevationRate,
    ammo: settings.ammo,
    turnRate: settings.turnRate,
    elevationLimits: settings.elevationLimits,
    yawLimits: settings.yawLimits,
    minRange: settings.minRange,
    maxRange: settings.maxRange,
    maxTime: SHELL.lifetime,
    damage: settings.damage,
    splashRadius: WEAPONS[settings.weapon].splash?.radius ?? 0,
    shellRadius: SHELL.radius,
    dispersion: settings.dispersion,
    reaction: inWholeTicks(settings.reaction),
    rangingError,
    rangingKept,
    minHitChance: settings.minHitChance,
    maxHitRate: settings.maxHitRate,
    coveringFire: settings.coveringFire,
    priority: settings.priority,
    checks: settings.checks,
  };
}

/** The truth, but for the bugs that are planted, and the air if the solver that is named ignores it. */
export function ballisticsOf(settings: ArmedGunnerSettings, air: Air, hull: Shape) {
  const { bugs } = settings;
  const { solver, speed, time, maxApex } = aimingOf(settings, air.drag);
  const heedsAir = ownOptionsOf(solver).includes("drag") && !WEAPONS[settings.weapon].ignoresAir;
  return {
    solver,
    speed: speed * bugs.assumedSpeed,
    time,
    maxApex,
    gravity: air.gravity * settings.gravityFactor * bugs.assumedGravity,
    barrelLength: bugs.aimsFromPivot ? 0 : barrelLengthOf(hull),
    integratorStep: bugs.engineStep > 0 ? 0 : air.integratorStep,
    drag: heedsAir ? air.drag : 0,
    wind: settings.correctsForWind ? air.wind : ZERO,
  } satisfies Ballistics;
}

/** A gunner's order, with what the shell will really do. */
export type TankOrder = FireOrder & {
  shooter: number;
  /** The shell that it is fired at, if any. Its `target` is then −1. */
  prey: Shell | undefined;
  settings: ArmedGunnerSettings;
  /** m/s²: what the shell falls with. */
  gravity: number;
  /** When it was solved, and when the shell leaves: the same, but for a firing delay. */
  tick: number;
  dueTick: number;
};

export function tankOrder(
  { target, plan, direction, muzzleSpeed, opensBurst, hitChance }: FireOrder,
  shooter: number,
  settings: ArmedGunnerSettings,
  { tick, air }: { tick: number; air: Air },
  prey?: Shell,
): TankOrder {
  const { assumedGravity, assumedSpeed, firingDelay } = settings.bugs;
  return {
    target: prey ? -1 : target,
    prey,
    plan,
    direction,
    muzzleSpeed: muzzleSpeed / assumedSpeed,
    opensBurst,
    hitChance,
    shooter,
    settings,
    gravity: assumedGravity > 0 ? plan.gravity / assumedGravity : air.gravity * settings.gravityFactor,
    tick,
    dueTick: tick + Math.round(firingDelay * TICKS_PER_SECOND),
  };
}
