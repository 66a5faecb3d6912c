import { positionAt, type Solution } from "../ballistics/index.ts";
import { entryIntoBox } from "../math/box.ts";
import { quat, unrotate } from "../math/quat.ts";
import { clamp, norm } from "../math/scalar.ts";
import { addScaled, copy, distance, length, lerp, set, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { HoldReason } from "../protocol/plan.ts";
import { HULL_HALF, SHELL, TANK } from "../protocol/rules.ts";
import type { GunnerContext } from "./context.ts";

export type Obstruction = { reason: HoldReason; point: Vec3 };

/** Metres that the arc may bow away from the chords that stand for it. The scenery's query allows for more. */
const SAG = 0.05;
const MOST_CHORDS = 400;
/** Metres kept clear round any hull. */
const HULL_MARGIN = SHELL.radius + 0.25;
/** An ally may brake or swerve, so its margin grows as ½·a·t² (m/s²), up to a limit (m). */
const DOUBT = { along: 4, mostAlong: 4, across: 2, mostAcross: 2 };

const from = vec3();
const to = vec3();
const place = vec3();
const localFrom = vec3();
const localTo = vec3();
const half = vec3();
const rotation = quat();
const nearby: number[] = [];

function obstruction(reason: HoldReason, fraction: number): Obstruction {
  return { reason, point: lerp(vec3(), from, to, fraction) };
}

/** Whether the chord, flown between two times from now, meets an ally where it will be, or a wreck. */
function findTankOnChord(context: GunnerContext, target: number, early: number, late: number): Obstruction | null {
  const { field, gun, settings } = context;
  const { tanks } = field;
  const reach = distance(from, to) / 2 + TANK.radius + DOUBT.mostAlong + tanks.topSpeed * late;
  const x = (from.x + to.x) / 2;
  const z = (from.z + to.z) / 2;
  for (const tank of tanks.near(x, z, reach, nearby)) {
    const alive = tanks.isAlive(tank);
    const matters = alive
      ? settings.checks.allies && tanks.team(tank) === tanks.team(gun.tank)
      : settings.checks.scenery;
    if (!matters || tank === gun.tank || tank === target) continue;
    tanks.position(tank, place);
    if (norm(place.x - x, place.z - z) > reach) continue;

    const { path } = context.allies(tank).predictor("turn").forecast(late);
    const lift = place.y - field.scenery.groundAt(place.x, place.z);
    tanks.rotation(tank, rotation);
    path(early, place).y = field.scenery.groundAt(place.x, place.z) + lift;
    unrotate(localFrom, rotation, subtract(localFrom, from, place));
    path(late, place).y = field.scenery.groundAt(place.x, place.z) + lift;
    unrotate(localTo, rotation, subtract(localTo, to, place));
    const doubt = alive ? (late * late) / 2 : 0;
    const across = HULL_HALF.x + HULL_MARGIN + Math.min(DOUBT.across * doubt, DOUBT.mostAcross);
    const along = HULL_HALF.z + HULL_MARGIN + Math.min(DOUBT.along * doubt, DOUBT.mostAlong);
    const fraction = entryIntoBox(localFrom, localTo, set(half, across, HULL_HALF.y + HULL_MARGIN, along));
    if (fraction >= 0) return obstruction(alive ? "ally-in-way" : "wreck-in-way", fraction);
  }
  return null;
}

/** The first thing in the way of a shot, from the pivot to the intercept. */
export function findObstruction(context: GunnerContext, shot: Solution, target: number): Obstruction | null {
  const { scenery, tanks } = context.field;
  const { checks } = context.settings;
  addScaled(from, context.gun.pivot, context.gun.inheritedVelocity, shot.delay);
  copy(to, shot.start);
  const alongBarrel = checks.barrel ? scenery.blocks(from, to) : -1;
  if (alongBarrel >= 0) return obstruction("barrel-blocked", alongBarrel);

  // A chord of duration T lies a·T²/8 from an arc that bends with acceleration a. Wind bends it too.
  const bend = shot.gravity + shot.drag * distance(shot.velocity, shot.wind) * length(shot.wind);
  const chords = clamp(Math.ceil(shot.time * Math.sqrt(bend / (8 * SAG))), 2, MOST_CHORDS);
  const span = shot.time / chords;
  for (let chord = 0; chord < chords; chord++) {
    copy(from, to);
    positionAt(shot, (chord + 1) * span, to);
    const fraction = checks.scenery ? scenery.blocks(from, to) : -1;
    if (fraction >= 0) return obstruction("arc-blocked", fraction);
    const late = shot.delay + (chord + 1) * span;
    const climb = scenery.isLevel ? 0 : tanks.topSpeed * late;
    if (Math.min(from.y, to.y) > tanks.top + HULL_MARGIN + climb) continue;
    const tank = findTankOnChord(context, target, late - span, late);
    if (tank) return tank;
  }
  return null;
}
