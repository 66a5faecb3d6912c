import { solveAny } from "../../ballistics/delayed.ts";
import { anglesOf, positionAt, type Solution, type TurningOptions } from "../../ballistics/index.ts";
import { findObstruction } from "../../gunner/clearance.ts";
import type { GunnerContext } from "../../gunner/context.ts";
import { canElevateTo } from "../../gunner/gun.ts";
import { type FireOrder, fire, solverOptions } from "../../gunner/shooting.ts";
import { clamp, norm } from "../../math/scalar.ts";
import { addScaled, distance, set, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { HULL_HALF, TANK } from "../../protocol/rules.ts";
import type { PlayerStatus, Sight } from "../../protocol/status.ts";
import { type AimAssist, nearestPath, SNAP_SECONDS } from "./aim-assist.ts";

/** Weighted metres within which the range snaps to a path, and within which that enemy is taken for the target. */
const SNAP_WITHIN = 9;
const TARGET_WITHIN = 40;
/** Metres. Nearer than this, the barrel cannot dip to the ground. */
const LEAST_RANGE = 15;
/** Ticks for which a pull of the trigger waits for the turret or the reload. */
const TRIGGER_WAIT = 20;
const PATH_POINTS = 21;

const NO_SIGHT: Sight = {
  shot: null,
  fault: null,
  blockedAt: null,
  pointsAt: null,
  target: -1,
  snapped: false,
  path: [],
  lead: null,
};

/** A crew for each weapon, all on one gun. A homing weapon leads its target by itself, and needs one. */
export type Station = { context: GunnerContext; homing: boolean };

/** Lays the player's gun on the spot that the pointer picks, allowing for the tank's own motion and the wind. */
export class PlayerGunner {
  private weapon = 0;
  private sight = NO_SIGHT;
  private triggerUntil = -1;

  constructor(readonly stations: Station[]) {}

  update(command: Command, mayFire: boolean): FireOrder | undefined {
    const weapon = clamp(Math.round(command.weapon), 0, this.stations.length - 1);
    if (weapon !== this.weapon) this.triggerUntil = -1;
    this.weapon = weapon;
    const station = this.stations[weapon];
    const { context } = station;
    const { field, gun, reloadState } = context;
    gun.followHull(field.tanks);
    if (command.fire) this.triggerUntil = field.tick + TRIGGER_WAIT;
    const sight = command.aim ? takeSight(station, command.aim) : NO_SIGHT;
    this.sight = sight;
    if (!sight.shot) return undefined;

    const goal = anglesOf(sight.shot, gun);
    if (!canElevateTo(goal)) sight.fault ??= "too-close";
    goal.elevation = clamp(goal.elevation, TANK.minElevation, TANK.maxElevation);
    const laid = gun.turnTowards(goal);
    const way = gun.direction(vec3());
    const start = addScaled(vec3(), gun.pivot, way, TANK.barrelLength);
    const velocity = addScaled(
      vec3(),
      gun.inheritedVelocity,
      way,
      distance(sight.shot.velocity, gun.inheritedVelocity),
    );
    sight.pointsAt = positionAt({ ...sight.shot, start, velocity }, sight.shot.time);

    const wanted = reloadState.isInBurst || (field.tick <= this.triggerUntil && laid && sight.fault !== "no-lock");
    if (!(mayFire && wanted && field.tick >= reloadState.loadedTick && !reloadState.isEmpty)) return undefined;
    this.triggerUntil = -1;
    return fire(context, sight.target, sight.shot);
  }

  get status(): PlayerStatus {
    return {
      weapon: this.weapon,
      weapons: this.stations.map(({ context }) => context.reloadState.status(context.field.tick)),
      sight: this.sight,
    };
  }
}

function solveLead(context: GunnerContext, { path }: AimAssist): Solution | null {
  const timeHint = distance(path(0, vec3()), context.gun.pivot) / context.settings.speed;
  const shot = solveAny({ ...solverOptions(context), path, timeHint, maxTime: 8 } as TurningOptions);
  return shot.ok ? shot : null;
}

/** The shot at a spot `lift` metres above the ground, or else at the furthest on its bearing that can be reached. */
function solveSpot(
  context: GunnerContext,
  wayX: number,
  wayZ: number,
  range: number,
  lift: number,
): { shot: Solution | null; range: number } {
  const options = solverOptions(context);
  for (let reach = range; reach >= LEAST_RANGE; reach *= 0.92) {
    const x = context.gun.pivot.x + wayX * reach;
    const z = context.gun.pivot.z + wayZ * reach;
    set(options.target.position, x, context.field.scenery.groundAt(x, z) + lift, z);
    const shot = solveAny(options as TurningOptions);
    if (shot.ok) return { shot, range: reach };
  }
  return { shot: null, range: 0 };
}

function takeSight({ context, homing }: Station, aim: { x: number; z: number }): Sight {
  const { gun, settings } = context;
  const pointed = norm(aim.x - gun.pivot.x, aim.z - gun.pivot.z);
  if (!(pointed > 0 && pointed < Infinity)) return NO_SIGHT;
  const wayX = (aim.x - gun.pivot.x) / pointed;
  const wayZ = (aim.z - gun.pivot.z) / pointed;
  const nearest = nearestPath(context, wayX, wayZ, pointed);
  const enemy = nearest && nearest.off < TARGET_WITHIN ? nearest : undefined;
  const snapped = enemy !== undefined && enemy.off < SNAP_WITHIN;
  const wanted = snapped ? enemy.range : pointed;
  const lead = enemy ? solveLead(context, enemy) : null;

  const allowed = clamp(wanted, Math.max(settings.minRange, LEAST_RANGE), settings.maxRange ?? Infinity);
  const locked = homing && snapped && lead !== null && allowed === wanted;
  const { shot, range } = locked
    ? { shot: lead, range: wanted }
    : solveSpot(context, wayX, wayZ, allowed, snapped ? HULL_HALF.y : 0.3);
  const obstruction = shot && findObstruction(context, shot, enemy?.tank ?? -1);
  // An arc that ends on the ground always grazes it at the last.
  const blockedAt =
    shot && obstruction && distance(obstruction.point, shot.point) > TANK.length ? obstruction.point : null;
  const reach = range < wanted ? "out-of-range" : range > wanted ? "too-close" : null;
  return {
    shot,
    fault: homing && !locked ? "no-lock" : (reach ?? (blockedAt && "blocked")),
    blockedAt,
    pointsAt: null,
    target: enemy?.tank ?? -1,
    snapped,
    path: enemy
      ? Array.from({ length: PATH_POINTS }, (_, index) =>
          enemy.path((SNAP_SECONDS * index) / (PATH_POINTS - 1), vec3()),
        )
      : [],
    lead: lead?.point ?? null,
  };
}
