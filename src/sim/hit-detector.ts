import { entryIntoBox } from "../math/box.ts";
import { distance, distanceSquared, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import type { Impact } from "../protocol/events.ts";
import { HULL_HALF, SHELL, TANK, TICK } from "../protocol/rules.ts";
import type { TankMotion } from "./motion.ts";
import type { Probe } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";

/** What a shell met first, and at what fraction of the tick's path. */
export type Strike = { struck: Impact["struck"]; tank: number; fraction: number };

/** Metres between a shell's centre and anything, within which Havok is asked. */
const CLOSE = SHELL.radius + 0.05;
const ROUND_HULL = vec3(HULL_HALF.x + CLOSE, HULL_HALF.y + CLOSE, HULL_HALF.z + CLOSE);

const from = vec3();
const to = vec3();
const middle = vec3();
const nearby: number[] = [];

/** Decides hits, by having Havok sweep a shell along the path that it took in one tick. */
export class HitDetector {
  constructor(
    private readonly scenery: SceneryBodies,
    private readonly motion: TankMotion,
    private readonly hull: Probe,
  ) {}

  /** The height above which a shell can strike nothing in this tick. */
  get ceiling(): number {
    return Math.max(this.scenery.top, this.motion.top) + CLOSE;
  }

  firstStrike(previous: Vec3, position: Vec3): Strike | undefined {
    const { scenery, motion } = this;
    const stopped = scenery.stops(previous, position);
    let first: Strike | undefined =
      stopped < 0 ? undefined : { struck: scenery.lastStruck, tank: -1, fraction: stopped };

    if (Math.min(previous.y, position.y) > motion.top + CLOSE) return first;
    const reach = TANK.radius + CLOSE + motion.topSpeed * TICK + distance(previous, position) / 2;
    lerp(middle, previous, position, 0.5);
    for (const tank of motion.near(middle.x, middle.z, reach, nearby)) {
      if (distanceSquared(middle, motion.position(tank, from)) > reach * reach) continue;
      motion.toHullFrame(from, tank, previous, "before");
      motion.toHullFrame(to, tank, position, "now");
      if (entryIntoBox(from, to, ROUND_HULL) < 0) continue;
      const fraction = this.hull.sweep(from, to);
      if (fraction >= 0 && fraction < (first?.fraction ?? Infinity)) first = { struck: "tank", tank, fraction };
    }
    return first;
  }
}
