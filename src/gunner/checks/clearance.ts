import { positionAt } from "../../ballistics/flight/trajectory.ts";
import type { Solution } from "../../ballistics/shot.ts";
import { quat, unrotate } from "../../math/quat.ts";
import { clamp } from "../../math/scalar.ts";
import { entryIntoShape } from "../../math/shape.ts";
import { addScaled, clone, copy, distance, lerp, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { HitChance } from "../../tracking/hit-odds.ts";
import type { GunnerContext } from "../context.ts";
import type { Expectation } from "../expectation.ts";
import type { HoldReason } from "../hold.ts";
import { type Chord, findBlastVictim, findUnitOnChord, scatterAt } from "./allies.ts";

export type Obstruction = { reason: HoldReason; point: Vec3 };

/** Metres that the arc may bow away from the chords that stand for it. */
const SAG = 0.05;
const MOST_CHORDS = 400;
/** A shot whose forecast, or whose aim, has less chance than this is also checked for where it would go if it missed. */
const SURE_ENOUGH = { forecast: 0.8, aim: 0.95 };
/** A miss is followed for this many times the flight to the target, and for at least this many seconds. */
const OVERSHOOT = { flights: 2, seconds: 1 };

const chord: Chord = { from: vec3(), to: vec3(), early: 0, late: 0, scatter: 0 };
const { from, to } = chord;
const localFrom = vec3();
const localTo = vec3();
const rotation = quat();

function obstruction(reason: HoldReason, fraction: number): Obstruction {
  return { reason, point: lerp(vec3(), from, to, fraction) };
}

/** The seconds that one chord may last. A chord lies a quarter as far from its arc for each halving of that. */
function chordSeconds(shot: Solution): number {
  positionAt(shot, shot.time / 2, localFrom);
  const bow = distance(localFrom, lerp(localTo, shot.start, shot.point, 0.5));
  return shot.time / clamp(Math.ceil(Math.sqrt(bow / SAG)), 2, MOST_CHORDS);
}

/** Moves the chord on along the arc, to end `time` seconds after the launch. */
function advance(context: GunnerContext, shot: Solution, time: number): void {
  copy(from, to);
  positionAt(shot, time, to);
  chord.early = chord.late;
  chord.late = time;
  chord.scatter = scatterAt(context, shot, time);
}

/** If the chord enters the target, cuts it short there and says so. What lies beyond cannot stop the shell. */
function endAtTarget({ field, tactics }: GunnerContext, shot: Solution, aimed: Expectation): boolean {
  const shape = field.shape(aimed.target);
  if (distance(to, shot.point) > 2 * shape.radius + distance(from, to)) return false;
  field.rotation(aimed.target, rotation);
  unrotate(localFrom, rotation, subtract(localFrom, from, aimed.centreAt(chord.early, localFrom)));
  unrotate(localTo, rotation, subtract(localTo, to, aimed.centreAt(chord.late, localTo)));
  // A little early, so that a game's own cast does not take the target for cover.
  const fraction = entryIntoShape(localFrom, localTo, shape, tactics.shellRadius + SAG);
  if (fraction < 0) return false;
  lerp(to, from, to, fraction);
  chord.late = chord.early + (chord.late - chord.early) * fraction;
  return true;
}

/** The first thing in the way of a shot, from the pivot to its end, or to the surface of the target that is `aimed` at. */
export function findObstruction(context: GunnerContext, shot: Solution, aimed?: Expectation): Obstruction | null {
  const { field, tactics, mount, solverInput } = context;
  const { checks } = tactics;
  copy(from, mount.pivot);
  copy(to, shot.start);
  const alongBarrel = checks.barrel && solverInput.barrelLength > 0 ? field.blocked(from, to) : -1;
  if (alongBarrel >= 0) return obstruction("barrel-blocked", alongBarrel);

  const span = chordSeconds(shot);
  chord.late = 0;
  for (let arrived = span === 0; !arrived; ) {
    advance(context, shot, Math.min(chord.late + span, shot.time));
    arrived = (aimed && endAtTarget(context, shot, aimed)) || chord.late > shot.time - span / 2;
    const fraction = checks.scenery ? field.blocked(from, to) : -1;
    if (fraction >= 0) return obstruction("arc-blocked", fraction);
    const unit = findUnitOnChord(context, chord, false);
    if (unit) return obstruction(unit.reason, unit.fraction);
  }
  return null;
}

/** Carries the chord on past the target until scenery stops it, looking for allies in line and round its burst. */
function findDangerOfMiss(context: GunnerContext, shot: Solution): Obstruction | null {
  const { field } = context;
  const span = chordSeconds(shot);
  const end = shot.time + Math.max(OVERSHOOT.flights * shot.time, OVERSHOOT.seconds);
  let hasLanded = false;
  for (let chords = 0; chord.late < end && chords < MOST_CHORDS; chords++) {
    advance(context, shot, chord.late + span);
    const fraction = field.blocked(from, to);
    if (fraction >= 0 && !hasLanded) {
      const { point } = obstruction("ally-in-blast", fraction);
      const victim = findBlastVictim(context, point, chord.late, chord.scatter);
      if (victim) return { reason: victim, point };
      hasLanded = true;
    }
    // A shell that is scattered high flies on after the planned one has landed.
    const high = vec3(0, 2 * chord.scatter, 0);
    const last =
      hasLanded && chord.scatter > 0
        ? field.blocked(addScaled(localFrom, from, high, 1), addScaled(localTo, to, high, 1))
        : fraction;
    if (last >= 0) lerp(to, from, to, last);
    const ally = findUnitOnChord(context, chord, true);
    if (ally) return obstruction(ally.reason, ally.fraction);
    if (last >= 0) break;
  }
  return null;
}

/** Any reason not to take a shot: something in its way, or harm to the gunner's own side at its end. */
export function checkShot(
  context: GunnerContext,
  shot: Solution,
  aimed: Expectation,
  judged: { readonly chance: HitChance },
): Obstruction | null {
  const { field, tactics } = context;
  if (!field.isCluttered) {
    const victim = findBlastVictim(context, shot.point, shot.time, scatterAt(context, shot, shot.time));
    return victim ? { reason: victim, point: clone(shot.point) } : null;
  }
  const inTheWay = findObstruction(context, shot, aimed);
  if (inTheWay) return inTheWay;
  // The chord now ends where the shell meets the target.
  const victim = findBlastVictim(context, to, chord.late, chord.scatter);
  if (victim) return { reason: victim, point: clone(to) };
  // A round that misses a missile destroys itself. Where any other would go is looked at only once the gun is loaded.
  const { allies, overshoot } = tactics.checks;
  if (!(allies && overshoot) || field.isMissile(aimed.target) || context.reloadState.secondsLeft(field.time) > 0)
    return null;
  const { total, byForecast } = judged.chance;
  return byForecast < SURE_ENOUGH.forecast || total < SURE_ENOUGH.aim * byForecast
    ? findDangerOfMiss(context, shot)
    : null;
}
