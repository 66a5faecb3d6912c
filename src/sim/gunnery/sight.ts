import { positionAt } from "../../ballistics/flight/trajectory.ts";
import type { Path } from "../../ballistics/options.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { type AimOptions, solveAny } from "../../ballistics/solvers/dispatch.ts";
import { findObstruction } from "../../gunner/checks/clearance.ts";
import { clone, copy, distance, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TANK } from "../../protocol/rules.ts";
import type { Sight } from "../../protocol/status.ts";
import type { Weapon } from "../weapons/weapon.ts";
import { type SightContext, SNAP_SECONDS } from "./aim-assist.ts";
import { gunOf, pickTarget } from "./pointer.ts";

/** Seconds: the longest flight that the lead marker is shown for. */
const LONGEST_LEAD = 8;
const PATH_POINTS = 21;
/** Seconds of flight in each straight piece of an arc that is followed to its end. */
const BURST_STEP = 0.1;

export const NO_SIGHT: Sight = {
  shot: null,
  fault: null,
  holdsFire: false,
  blockedAt: null,
  burstAt: null,
  isAloft: false,
  pointsAt: null,
  target: -1,
  snapped: false,
  path: [],
  lead: null,
};

function solveLead(context: SightContext, path: Path): Solution | null {
  const { solverInput, mount } = context;
  const timeHint = distance(path(0, vec3()), mount.pivot) / solverInput.speed;
  const shot = solveAny({ ...gunOf(context), path, timeHint, maxTime: LONGEST_LEAD } as AimOptions);
  return shot.ok ? shot : null;
}

/**
 * Where a shell bursts that meets no unit: on ground or cover, or after `fuseTime` seconds. One that is aimed at a hull's
 * height flies on for some metres past its aim.
 */
function findBurst({ field, tactics }: SightContext, shot: Solution, fuseTime: number): Vec3 | null {
  const from = clone(shot.start);
  const to = vec3();
  for (let time = BURST_STEP; time < tactics.maxTime; time += BURST_STEP) {
    positionAt(shot, Math.min(time, fuseTime), to);
    const fraction = field.blocked(from, to);
    if (fraction >= 0) return lerp(to, from, to, fraction);
    if (time >= fuseTime) return to;
    if (Math.max(Math.abs(to.x), Math.abs(to.z)) > field.extent / 2) break;
    copy(from, to);
  }
  return null;
}

/** What the player's sight shows for what is under the pointer. A homing weapon leads its target, and needs one. */
export function takeSight(
  context: SightContext,
  aim: { x: number; z: number },
  ray: Command["ray"],
  weapon: Weapon,
): Sight {
  const picked = pickTarget(context, aim, ray, weapon);
  if (!picked) return NO_SIGHT;
  const { enemy, snapped, isAloft, reach } = picked;
  const lead = enemy ? solveLead(context, enemy.path) : null;
  const homing = weapon.guide !== undefined;
  const locked = homing && snapped && lead !== null && reach === null;
  const shot = locked ? lead : picked.shot;
  const obstruction = shot && findObstruction(context, shot);
  // An arc that ends on the ground always grazes it at the last.
  const blockedAt =
    shot && obstruction && distance(obstruction.point, shot.point) > TANK.length ? obstruction.point : null;
  const fault = homing && !locked ? "no-lock" : (reach ?? (blockedAt && "blocked"));
  return {
    shot,
    fault,
    holdsFire: homing && fault !== null,
    blockedAt,
    burstAt: shot && findBurst(context, shot, weapon.fuse ? shot.time : Infinity),
    isAloft,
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
