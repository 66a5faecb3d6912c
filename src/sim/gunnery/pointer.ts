import type { Path } from "../../ballistics/options.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { type AimOptions, solveAny } from "../../ballistics/solvers/dispatch.ts";
import type { SolverInput } from "../../gunner/context.ts";
import { clamp, norm } from "../../math/scalar.ts";
import { addScaled, distance, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { HULL_HALF, TANK } from "../../protocol/rules.ts";
import type { Weapon } from "../weapons/weapon.ts";
import { nearestPath, nearestToRay, type RayAssist, type SightContext } from "./aim-assist.ts";

// From the player's pointer to the shot at what it picks.

/** Weighted metres within which the range snaps to a path, and within which that enemy is taken for the target. */
const SNAP_WITHIN = 9;
const TARGET_WITHIN = 40;
/** Metres. Nearer than this, the barrel cannot dip to the ground. */
const LEAST_RANGE = 15;

export function gunOf({ solverInput, mount }: SightContext): SolverInput {
  return {
    ...solverInput,
    origin: mount.pivot,
    inheritedVelocity: mount.velocity,
    path: undefined,
    maxTime: undefined,
  };
}

/** The shot at a spot `lift` metres above the ground, or else at the furthest on its bearing that can be reached. */
function solveSpot(
  context: SightContext,
  wayX: number,
  wayZ: number,
  range: number,
  lift: number,
): { shot: Solution | null; range: number } {
  const { mount, field } = context;
  for (let reach = range; reach >= LEAST_RANGE; reach *= 0.92) {
    const x = mount.pivot.x + wayX * reach;
    const z = mount.pivot.z + wayZ * reach;
    const position = vec3(x, (field.ground?.groundAt(x, z) ?? 0) + lift, z);
    const shot = solveAny({ ...gunOf(context), target: { position } } as AimOptions);
    if (shot.ok) return { shot, range: reach };
  }
  return { shot: null, range: 0 };
}

/** What the pointer picks: the shot at it, how its range had to be changed, and the enemy that it is meant for. */
type Picked = {
  shot: Solution | null;
  reach: "out-of-range" | "too-close" | null;
  enemy: { tank: number; path: Path } | undefined;
  snapped: boolean;
  isAloft: boolean;
};

function reachFault(range: number, wanted: number): Picked["reach"] {
  return range < wanted ? "out-of-range" : range > wanted ? "too-close" : null;
}

function allowedRange({ tactics }: SightContext, wanted: number): number {
  return clamp(wanted, Math.max(tactics.minRange, LEAST_RANGE), tactics.maxRange ?? Infinity);
}

/** The bearing is the pointer's, and the range snaps to the path of an enemy on the ground. */
function pickOnGround(context: SightContext, aim: { x: number; z: number }): Picked | undefined {
  const { mount, field } = context;
  const pointed = norm(aim.x - mount.pivot.x, aim.z - mount.pivot.z);
  if (!(pointed > 0 && pointed < Infinity)) return undefined;
  const wayX = (aim.x - mount.pivot.x) / pointed;
  const wayZ = (aim.z - mount.pivot.z) / pointed;
  const nearest = nearestPath(context, wayX, wayZ, pointed);
  const enemy = nearest && nearest.off < TARGET_WITHIN ? nearest : undefined;
  const snapped = enemy !== undefined && enemy.off < SNAP_WITHIN;
  const wanted = snapped ? enemy.range : pointed;
  const lift = snapped ? field.shape(enemy.tank).half.y : 0.3;
  const { shot, range } = solveSpot(context, wayX, wayZ, allowedRange(context, wanted), lift);
  return { shot, reach: reachFault(range, wanted), enemy, snapped, isAloft: false };
}

/** The pointer's spot is taken at a standard hull's height, which for a pointer on a tall one is far behind it. */
function spotOnTallHull(context: SightContext, ray: NonNullable<Command["ray"]>): Vec3 | undefined {
  const { field } = context;
  const tall = nearestToRay(context, ray, (tank) => field.isGrounded(tank) && field.shape(tank).half.y > HULL_HALF.y);
  if (!tall || tall.off > field.shape(tall.tank).radius) return undefined;
  return addScaled(vec3(), ray.from, ray.way, tall.depth);
}

/** The shot at a point in the air, or else at the furthest on the line to it that can be reached. */
function pickInAir(context: SightContext, point: Vec3, enemy: RayAssist | undefined, snapped: boolean): Picked {
  const { pivot } = context.mount;
  const wanted = distance(point, pivot);
  for (let range = allowedRange(context, wanted); wanted > 0 && range >= LEAST_RANGE; range *= 0.92) {
    const position = lerp(vec3(), pivot, point, range / wanted);
    const shot = solveAny({ ...gunOf(context), target: { position } } as AimOptions);
    if (shot.ok) return { shot, reach: reachFault(range, wanted), enemy, snapped, isAloft: true };
  }
  return { shot: null, reach: "out-of-range", enemy, snapped, isAloft: true };
}

/** Flak takes a flyer before a tank, and can burst anywhere in the sky. Other guns take one only if it is pointed right at. */
export function pickTarget(
  context: SightContext,
  aim: { x: number; z: number },
  ray: Command["ray"],
  weapon: Weapon,
): Picked | undefined {
  const onGround = pickOnGround(context, (ray && spotOnTallHull(context, ray)) ?? aim);
  // A bomb that is lobbed is for the ground.
  if (!ray || context.solverInput.solver === "timed") return onGround;
  const nearest = nearestToRay(context, ray, (tank) => !context.field.isGrounded(tank));
  const flyer = nearest && nearest.off < TARGET_WITHIN ? nearest : undefined;
  const snapsWithin = weapon.fuse ? SNAP_WITHIN : onGround?.snapped ? 0 : SNAP_WITHIN / 2;
  if (flyer && flyer.off < snapsWithin) return pickInAir(context, flyer.point, flyer, true);
  if (!weapon.fuse || onGround?.snapped) return onGround;
  const { field, tactics } = context;
  const point = addScaled(vec3(), ray.from, ray.way, flyer?.depth ?? tactics.maxRange ?? 0);
  const isSky = point.y > (field.ground?.groundAt(point.x, point.z) ?? 0) + TANK.height && (flyer || ray.way.y > 0);
  return isSky ? pickInAir(context, point, flyer, false) : onGround;
}
