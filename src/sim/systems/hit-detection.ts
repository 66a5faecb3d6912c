import { entryIntoShape } from "../../math/shape.ts";
import { distance, distanceSquared, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Impact } from "../../protocol/events.ts";
import { SHELL, TICK } from "../../protocol/rules.ts";
import { positionOf, toHullFrame } from "../state/motion.ts";
import { unitsNear } from "../state/units.ts";
import type { SimContext } from "./context.ts";

/** What a shell met first, and at what fraction of the tick's path. */
export type Strike = { struck: Impact["struck"]; tank: number; fraction: number; section?: number };

/** Metres between a shell's centre and anything, within which Havok is asked. */
const CLOSE = SHELL.radius + 0.05;

const from = vec3();
const to = vec3();
const middle = vec3();
const nearby: number[] = [];

/** The height above which a shell can strike nothing in this tick. */
export function ceilingOf({ state, physics }: SimContext): number {
  return Math.max(physics.scenery.top, state.units.top) + CLOSE;
}

/** Decides a hit, by having Havok sweep a shell along the path that it took in one tick. */
export function firstStrike(
  { state: { units }, physics }: SimContext,
  previous: Vec3,
  position: Vec3,
  shooter: number,
): Strike | undefined {
  const { scenery, hullProbes } = physics;
  const stopped = scenery.stops(previous, position);
  let first: Strike | undefined =
    stopped < 0 ? undefined : { struck: scenery.lastStruck, tank: -1, fraction: stopped, section: scenery.lastSection };

  if (Math.min(previous.y, position.y) > units.top + CLOSE) return first;
  const reach = units.largestRadius + CLOSE + units.topSpeed * TICK + distance(previous, position) / 2;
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
