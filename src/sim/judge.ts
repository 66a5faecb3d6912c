import { nearestShare } from "../math/box.ts";
import { distance, length, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import type { Impact } from "../protocol/events.ts";
import { SHELL, TANK, TICK } from "../protocol/rules.ts";
import type { TankMotion } from "./motion.ts";
import type { Probe } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";

/** What a shell met first, and at what share of the tick's path. */
export type Strike = { struck: Impact["struck"]; tank: number; share: number };

const HULL_REACH = TANK.radius + SHELL.radius + 0.05;

const from = vec3();
const to = vec3();
const nearest = vec3();
const nearby: number[] = [];

/** Decides hits, by having Havok sweep a shell along the path that it took in one tick. */
export class Judge {
  constructor(
    private readonly scenery: SceneryBodies,
    private readonly motion: TankMotion,
    private readonly hull: Probe,
  ) {}

  firstStrike(previous: Vec3, position: Vec3): Strike | undefined {
    const { scenery, motion } = this;
    const stopped = scenery.stops(previous, position);
    let first: Strike | undefined = stopped < 0 ? undefined : { struck: scenery.lastStruck, tank: -1, share: stopped };

    const reach = HULL_REACH + motion.topSpeed * TICK;
    if (Math.min(previous.y, position.y) > motion.highest + reach) return first;
    lerp(nearest, previous, position, 0.5);
    for (const tank of motion.near(nearest.x, nearest.z, reach + distance(previous, position) / 2, nearby)) {
      motion.toHullFrame(from, tank, previous, "before");
      motion.toHullFrame(to, tank, position, "now");
      if (length(lerp(nearest, from, to, nearestShare(from, to))) > HULL_REACH) continue;
      const share = this.hull.sweep(from, to);
      if (share >= 0 && share < (first?.share ?? Infinity)) first = { struck: "tank", tank, share };
    }
    return first;
  }
}
