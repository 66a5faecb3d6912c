import type { Solution } from "../../ballistics/shot.ts";
import { entryIntoBox } from "../../math/box.ts";
import { log } from "../../math/elementary.ts";
import { quat, unrotate } from "../../math/quat.ts";
import { clamp, norm, TAU, toRadians } from "../../math/scalar.ts";
import { distanceToShape, type Shape } from "../../math/shape.ts";
import { addScaled, distance, length, set, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";
import type { HoldReason } from "../hold.ts";

// Whether a shell, or its blast, would meet a unit that it is not meant for.

/** Metres kept clear between a shell and any such unit, and between a blast and an ally. */
const UNIT_MARGIN = 0.25;
const BLAST_MARGIN = 0.5;
/** An ally may brake or swerve, so its margin grows as ½·a·t² (m/s²), up to a limit (m). */
const DOUBT = { along: 4, mostAlong: 4, across: 2, mostAcross: 2 };
/** The chance of a stray shell hitting an ally that is put up with, and the most standard deviations kept clear. */
const ACCEPTED_RISK = 0.004;
const MOST_DEVIATIONS = 3;

/** A straight piece of an arc, flown between two times from now, and the scatter's standard deviation there in metres. */
export type Chord = { from: Vec3; to: Vec3; early: number; late: number; scatter: number };

const place = /* @__PURE__ */ vec3();
const moved = /* @__PURE__ */ vec3();
const localFrom = /* @__PURE__ */ vec3();
const localTo = /* @__PURE__ */ vec3();
const half = /* @__PURE__ */ vec3();
const rotation = /* @__PURE__ */ quat();
const nearby: number[] = [];

/** Metres: the standard deviation of where a shell is, `time` seconds after it leaves. */
export function scatterAt({ tactics, mount }: GunnerContext, shot: Solution, time: number): number {
  if (tactics.dispersion === 0 || !tactics.checks.scatter) return 0;
  return toRadians(tactics.dispersion) * distance(shot.velocity, mount.velocity) * time;
}

/** Metres from an ally within which the scatter is a danger. Shells that are spread very thinly are none. */
function scatterMargin(scatter: number, { radius }: Shape): number {
  if (scatter === 0) return 0;
  const peakRisk = (radius * radius) / (TAU * scatter * scatter);
  return scatter * Math.sqrt(clamp(2 * log(peakRisk / ACCEPTED_RISK) || 0, 0, MOST_DEVIATIONS * MOST_DEVIATIONS));
}

/** Gives a function that puts a point in the frame of a unit, as that will stand some seconds from now. */
function frameOf({ field }: GunnerContext, unit: number): (out: Vec3, point: Vec3, time: number) => Vec3 {
  const course = field.courseOf(unit);
  field.rotation(unit, rotation);
  return (out, point, time) => unrotate(out, rotation, subtract(out, point, course(time, moved)));
}

/** The allies and wrecks that could come within `reach` of a point in `time`. The list is good until the next call. */
function bystandersNear({ field }: GunnerContext, x: number, z: number, reach: number, time: number): number[] {
  const furthest = reach + field.topSpeed * time + field.largestRadius;
  let count = 0;
  for (const unit of field.near(x, z, furthest, nearby, "bystanders")) {
    const side = field.side(unit);
    if (side !== "ally" && side !== "wreck") continue;
    field.position(unit, place);
    if (norm(place.x - x, place.z - z) <= furthest) nearby[count++] = unit;
  }
  if (nearby.length !== count) nearby.length = count;
  return nearby;
}

/** The first ally that will be on a chord, or wreck that is. Past the target, only allies that are squarely in line count. */
export function findUnitOnChord(
  context: GunnerContext,
  { from, to, early, late, scatter }: Chord,
  isPastTarget: boolean,
): { reason: HoldReason; fraction: number } | undefined {
  const { field, tactics } = context;
  const margin = tactics.shellRadius + UNIT_MARGIN;
  const above = Math.min(from.y - field.topAt(from.x, from.z, late), to.y - field.topAt(to.x, to.z, late));
  if (above > margin + MOST_DEVIATIONS * scatter) return undefined;
  const reach = distance(from, to) / 2 + 2 * (margin + MOST_DEVIATIONS * scatter) + DOUBT.mostAlong;
  let first: { reason: HoldReason; fraction: number } | undefined;
  const [x, z] = [(from.x + to.x) / 2, (from.z + to.z) / 2];
  for (const unit of bystandersNear(context, x, z, reach, late)) {
    if (field.swerveOf) {
      field.positionAfter(unit, (early + late) / 2, place);
      const moves = (field.topSpeed * (late - early)) / 2 + field.swerveOf(unit, late);
      if (norm(place.x - x, place.z - z) > reach + field.largestRadius + moves) continue;
    }
    const isAlly = field.side(unit) === "ally";
    if (isAlly ? !tactics.checks.allies : !tactics.checks.scenery || isPastTarget) continue;
    const shape = field.shape(unit);
    const toFrame = frameOf(context, unit);
    toFrame(localFrom, from, early);
    toFrame(localTo, to, late);
    const doubt = isAlly && !isPastTarget ? (late * late) / 2 : 0;
    const across = Math.min(DOUBT.across * doubt, DOUBT.mostAcross);
    const along = Math.min(DOUBT.along * doubt, DOUBT.mostAlong);
    const entry = (stray: number): number => {
      const { x, y, z } = shape.half;
      set(half, x + margin + Math.max(across, stray), y + margin + stray, z + margin + Math.max(along, stray));
      return entryIntoBox(localFrom, localTo, half);
    };
    const planned = entry(0);
    const fraction = planned < 0 && isAlly && scatter > 0 ? entry(scatterMargin(scatter, shape)) : planned;
    if (fraction < 0) continue;
    const forAlly = isPastTarget ? "ally-behind" : planned < 0 ? "ally-in-scatter" : "ally-in-way";
    const reason = isAlly ? forAlly : "wreck-in-way";
    // The order of the units must not decide the reason, since that decides what is tried next.
    if (!first || fraction < first.fraction || (fraction === first.fraction && reason < first.reason))
      first = { reason, fraction };
  }
  return first;
}

/** Whether a shell that bursts at `point`, `time` seconds from now, would hurt an ally or the gun. */
export function findBlastVictim(
  context: GunnerContext,
  point: Vec3,
  time: number,
  scatter: number,
): HoldReason | undefined {
  const { field, tactics, mount } = context;
  if (tactics.splashRadius === 0 || !tactics.checks.splash) return undefined;
  // Damage falls to nothing at the blast's edge, so two deviations are enough.
  const radius = tactics.splashRadius + BLAST_MARGIN + 2 * scatter;
  subtract(localTo, point, addScaled(place, mount.centre, mount.velocity, time));
  if (distanceToShape(unrotate(localTo, mount.rotation, localTo), mount.shape) < radius) return "self-in-blast";
  for (const unit of bystandersNear(context, point.x, point.z, radius + DOUBT.mostAlong, time)) {
    if (field.side(unit) !== "ally") continue;
    // One that is moving may fall short of where it is heading, but one that stands is taken to stay.
    const doubt = Math.min(DOUBT.mostAlong, (length(field.velocity(unit, moved)) * time) / 4);
    if (distanceToShape(frameOf(context, unit)(localTo, point, time), field.shape(unit)) < radius + doubt)
      return "ally-in-blast";
  }
  return undefined;
}
