import { nearestInBox } from "../math/box.ts";
import { quat, rotate } from "../math/quat.ts";
import { addScaled, clone, copy, distance, distanceSquared, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import type { Miss } from "../protocol/events.ts";
import { HULL_HALF, SHELL } from "../protocol/rules.ts";
import type { TankMotion } from "./motion.ts";

const from = vec3();
const to = vec3();
const point = vec3();
const onHull = vec3();

/** Squared metres from the hull to a point on the segment from `from` to `to`, left in `point` and `onHull`. */
function gapAt(fraction: number): number {
  return distanceSquared(lerp(point, from, to, fraction), nearestInBox(onHull, point, HULL_HALF));
}

/** Whether the gap is still closing at that fraction of the way. */
function closesAt(fraction: number): boolean {
  gapAt(fraction);
  return (
    (point.x - onHull.x) * (to.x - from.x) +
      (point.y - onHull.y) * (to.y - from.y) +
      (point.z - onHull.z) * (to.z - from.z) <
    0
  );
}

/** The gap to a box is convex along a line, so it is least where it stops closing. */
function nearestFraction(): number {
  if (closesAt(1)) return 1;
  if (!closesAt(0)) return 0;
  let fraction = 0.5;
  for (let step = 0.25; step > 1e-4; step /= 2) fraction += closesAt(fraction) ? step : -step;
  return fraction;
}

/** Keeps the moment at which a shell came nearest its target's hull. */
export class NearestPass {
  private gapSquared = Infinity;
  private readonly shell = vec3();
  private readonly hull = vec3();
  private readonly centre = vec3();
  private readonly rotation = quat();

  /** Takes in the first `flown` fraction of one tick's path. */
  update(motion: TankMotion, target: number, previous: Vec3, position: Vec3, flown: number): void {
    motion.toHullFrame(from, target, previous, "before");
    lerp(to, from, motion.toHullFrame(to, target, position, "now"), flown);
    const gap = gapAt(nearestFraction());
    if (gap >= this.gapSquared) return;
    this.gapSquared = gap;
    copy(this.shell, point);
    copy(this.hull, onHull);
    motion.position(target, this.centre);
    motion.rotation(target, this.rotation);
  }

  toMiss(): Miss {
    const inWorld = (local: Vec3): Vec3 => clone(addScaled(point, this.centre, rotate(point, this.rotation, local), 1));
    const gap = Math.max(0, distance(this.shell, this.hull) - SHELL.radius);
    return { distance: gap, shell: inWorld(this.shell), hull: inWorld(this.hull) };
  }
}
