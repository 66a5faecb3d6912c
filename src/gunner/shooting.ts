import type { Path, Solution } from "../ballistics/index.ts";
import type { Arc } from "../ballistics/options.ts";
import { cloneSolution } from "../ballistics/shot.ts";
import { distance, type Vec3, vec3 } from "../math/vec3.ts";
import { SHELL, TANK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { GunnerContext } from "./context.ts";

/** A shot as fired: along the barrel as it really points, which dispersion or an unlaid turret sets apart from the plan. */
export type FireOrder = {
  context: GunnerContext;
  target: number;
  plan: Solution;
  direction: Vec3;
  muzzleSpeed: number;
  /** m/s²: what the shell really falls with. */
  gravity: number;
  opensBurst: boolean;
  /** When it was solved, and when the shell leaves: the same, but for a firing delay. */
  tick: number;
  dueTick: number;
};

/** One object with all that any solver needs of a crew. It follows the gun, and its owner fills in the target or path. */
export function solverOptions({ gun, mount, settings, field }: GunnerContext) {
  const { bugs } = settings;
  return {
    solver: settings.solver,
    origin: gun.pivot,
    inheritedVelocity: mount.inheritedVelocity,
    barrelLength: bugs.aimsFromPivot ? 0 : TANK.barrelLength,
    speed: settings.speed * bugs.assumedSpeed,
    maxApex: settings.maxApex,
    time: settings.time,
    gravity: field.air.gravity * settings.gravityFactor * bugs.assumedGravity,
    drag: field.air.drag,
    wind: field.air.wind,
    integratorStep: bugs.engineStep > 0 ? 0 : field.air.integratorStep,
    arc: "low" as Arc,
    target: { position: vec3(), velocity: vec3() },
    path: undefined as Path | undefined,
    maxTime: SHELL.lifetime,
    timeHint: 0,
    turret: gun,
  };
}

export function fire(context: GunnerContext, target: number, shot: Solution): FireOrder {
  const { field, gun, mount, reloadState, settings, random } = context;
  const opensBurst = !reloadState.isInBurst;
  reloadState.fire(field.tick);
  const scatter = (): number => (settings.dispersion > 0 ? settings.dispersion * random.normal() : 0);
  const direction = gun.direction(vec3(), scatter(), scatter());
  const { assumedGravity, assumedSpeed, firingDelay } = settings.bugs;
  return {
    context,
    target,
    plan: cloneSolution(shot),
    direction,
    muzzleSpeed: distance(shot.velocity, mount.inheritedVelocity) / assumedSpeed,
    gravity: assumedGravity > 0 ? shot.gravity / assumedGravity : field.air.gravity * settings.gravityFactor,
    opensBurst,
    tick: field.tick,
    dueTick: field.tick + Math.round(firingDelay * TICKS_PER_SECOND),
  };
}
