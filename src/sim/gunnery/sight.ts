import { type AimOptions, solveAny } from "../../ballistics/delayed.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { positionAt } from "../../ballistics/trajectory.ts";
import { findObstruction } from "../../gunner/clearance.ts";
import type { GunnerContext, SolverInput } from "../../gunner/context.ts";
import { clamp, norm } from "../../math/scalar.ts";
import { clone, copy, distance, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL_HALF, TANK } from "../../protocol/rules.ts";
import type { Sight } from "../../protocol/status.ts";
import { type AimAssist, nearestPath, SNAP_SECONDS } from "./aim-assist.ts";

/** Weighted metres within which the range snaps to a path, and within which that enemy is taken for the target. */
const SNAP_WITHIN = 9;
const TARGET_WITHIN = 40;
/** Metres. Nearer than this, the barrel cannot dip to the ground. */
const LEAST_RANGE = 15;
/** Seconds: the longest flight that the lead marker is shown for. */
const LONGEST_LEAD = 8;
const PATH_POINTS = 21;
/** Seconds of flight in each straight piece of an arc that is followed to its end. */
const BURST_STEP = 0.1;

export const NO_SIGHT: Sight = {
  shot: null,
  fault: null,
  blockedAt: null,
  burstAt: null,
  isAloft: false,
  pointsAt: null,
  target: -1,
  snapped: false,
  path: [],
  lead: null,
};

function gunOf({ solverInput, mount }: GunnerContext<number>): SolverInput {
  return {
    ...solverInput,
    origin: mount.pivot,
    inheritedVelocity: mount.velocity,
    path: undefined,
    maxTime: undefined,
  };
}

function solveLead(context: GunnerContext<number>, { path }: AimAssist): Solution | null {
  const { solverInput, mount } = context;
  const timeHint = distance(path(0, vec3()), mount.pivot) / solverInput.speed;
  const shot = solveAny({ ...gunOf(context), path, timeHint, maxTime: LONGEST_LEAD } as AimOptions);
  return shot.ok ? shot : null;
}

/** The shot at a spot `lift` metres above the ground, or else at the furthest on its bearing that can be reached. */
function solveSpot(
  context: GunnerContext<number>,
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

/** Where ground or cover stops a shell that meets no unit. One that is aimed at a hull's height flies on past its aim. */
function findBurst({ field, tactics }: GunnerContext<number>, shot: Solution): Vec3 | null {
  const from = clone(shot.start);
  const to = vec3();
  for (let time = BURST_STEP; time < tactics.maxTime; time += BURST_STEP) {
    positionAt(shot, time, to);
    const fraction = field.blocked(from, to);
    if (fraction >= 0) return lerp(to, from, to, fraction);
    if (Math.max(Math.abs(to.x), Math.abs(to.z)) > field.extent / 2) break;
    copy(from, to);
  }
  return null;
}

/** What the player's sight shows for the spot under the pointer. A homing weapon leads its target, and needs one. */
export function takeSight(context: GunnerContext<number>, aim: { x: number; z: number }, homing: boolean): Sight {
  const { mount, tactics } = context;
  const pointed = norm(aim.x - mount.pivot.x, aim.z - mount.pivot.z);
  if (!(pointed > 0 && pointed < Infinity)) return NO_SIGHT;
  const wayX = (aim.x - mount.pivot.x) / pointed;
  const wayZ = (aim.z - mount.pivot.z) / pointed;
  const nearest = nearestPath(context, wayX, wayZ, pointed);
  const enemy = nearest && nearest.off < TARGET_WITHIN ? nearest : undefined;
  const snapped = enemy !== undefined && enemy.off < SNAP_WITHIN;
  const wanted = snapped ? enemy.range : pointed;
  const lead = enemy ? solveLead(context, enemy) : null;

  const allowed = clamp(wanted, Math.max(tactics.minRange, LEAST_RANGE), tactics.maxRange ?? Infinity);
  const locked = homing && snapped && lead !== null && allowed === wanted;
  const { shot, range } = locked
    ? { shot: lead, range: wanted }
    : solveSpot(context, wayX, wayZ, allowed, snapped ? HULL_HALF.y : 0.3);
  const obstruction = shot && findObstruction(context, shot);
  // An arc that ends on the ground always grazes it at the last.
  const blockedAt =
    shot && obstruction && distance(obstruction.point, shot.point) > TANK.length ? obstruction.point : null;
  const reach = range < wanted ? "out-of-range" : range > wanted ? "too-close" : null;
  return {
    shot,
    fault: homing && !locked ? "no-lock" : (reach ?? (blockedAt && "blocked")),
    blockedAt,
    burstAt: shot && findBurst(context, shot),
    isAloft: false,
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
