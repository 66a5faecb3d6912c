import { entryIntoShape } from "../../math/shape.ts";
import { distance, distanceSquared, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Impact } from "../../protocol/events.ts";
import { SHELL, TICK } from "../../protocol/rules.ts";
import { positionOf, toHullFrame } from "../state/motion.ts";
import { type Units, unitsNear } from "../state/units.ts";
import type { SimContext } from "./context.ts";

/** What a shell met first, and at what fraction of the tick's path. */
export type Strike = { struck: Impact["struck"]; tank: number; fraction: number; section?: number };

/** Metres between a shell's centre and anything, within which Havok is asked. */
export const CLOSE = SHELL.radius + 0.05;

const from = vec3();
const to = vec3();
const middle = vec3();
const nearby: number[] = [];

/** The height above which a shell can strike nothing in this tick. */
export function ceilingOf({ state, physics }: SimContext): number {
  return Math.max(physics.scenery.top, state.units.top) + CLOSE;
}

/** Decides a hit, by having Havok sweep a shell along the path that it took in one tick. */
export function firstStrike(context: SimContext, previous: Vec3, position: Vec3, shooter: number): Strike | undefined {
  return strikeOnUnit(context, previous, position, shooter, strikeOnScenery(context, previous, position));
}

export function strikeOnScenery(
  { physics: { scenery } }: SimContext,
  previous: Vec3,
  position: Vec3,
): Strike | undefined {
  const fraction = scenery.stops(previous, position);
  return fraction < 0 ? undefined : { struck: scenery.lastStruck, tank: -1, fraction, section: scenery.lastSection };
}

/** Metres from the middle of a shell's `step` within which a unit's centre must be, to be struck. */
export function unitReach(units: Units, step: number): number {
  return units.largestRadius + CLOSE + units.topSpeed * TICK + step / 2;
}

/** The strike on a unit, or that on scenery if it comes first. */
export function strikeOnUnit(
  { state: { units }, physics: { hullProbes } }: SimContext,
  previous: Vec3,
  position: Vec3,
  shooter: number,
  onScenery: Strike | undefined,
): Strike | undefined {
  let first = onScenery;
  if (Math.min(previous.y, position.y) > units.top + CLOSE) return first;
  const reach = unitReach(units, distance(previous, position));
  lerp(middle, previous, position, 0.5);
  for (const unit of unitsNear(units, middle.x, middle.z, reach, nearby)) {
    if (distanceSquared(middle, positionOf(units, unit, from)) > reach * reach) continue;
    // A flyer's gun hangs under it, and fires upward all the same.
    if (unit === shooter && !units.grounded[unit]) continue;
    const shape = units.shapes[unit];
    toHullFrame(from, units, unit, previous, "before");
    toHullFrame(to, units, unit, position, "now");
    if (entryIntoShape(from, to, shape, CLOSE) < 0) continue;
    const fraction = hullProbes.of(shape).sweep(from, to);
    const best = first?.fraction ?? Infinity;
    const isFirst = fraction < best || (fraction === best && units.ranks[unit] < units.ranks[first?.tank ?? -1]);
    if (fraction >= 0 && isFirst) first = { struck: "tank", tank: unit, fraction };
  }
  return first;
}
