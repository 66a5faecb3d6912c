import { reject } from "../../ballistics/validate.ts";
import { clamp, norm } from "../../math/scalar.ts";
import { clone, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import { isUsable } from "../../tracking/input.ts";
import type { Ground } from "../battlefield.ts";
import type { World } from "./frame.ts";
import type { Space } from "./space.ts";

/** Halvings by which a yes-or-no cast is narrowed to the place where it is blocked. */
const HALVINGS = 5;
/** The ground is tried under a path at every metre, and at no more than this many places. */
const MOST_SOUNDINGS = 64;
/** Metres by which rounding may put a point on the ground under it. */
const ROUNDING = 1e-6;

const point = /* @__PURE__ */ vec3();

/** The ground and cover that a game tells of in one frame. */
export class Surroundings implements Ground {
  readonly isLevel = false;
  /** It is let go of when the frame is over. */
  world: World | undefined;
  hasGround = false;
  hasCover = false;

  constructor(private readonly space: Space) {}

  read(world: World): void {
    const { blocked, groundHeight } = world;
    if (blocked && typeof blocked !== "function") reject("blocked", "a function", blocked);
    if (groundHeight && typeof groundHeight !== "function") reject("groundHeight", "a function", groundHeight);
    if (groundHeight && this.space.isFlat)
      throw new RangeError('groundHeight cannot go with plane: "xy", which has no height');
    this.world = world;
    this.hasGround = Boolean(groundHeight);
    this.hasCover = Boolean(blocked);
  }

  /** Where the game gives no number, as off its map, there is no ground. */
  groundAt(x: number, z: number): number {
    const { origin } = this.space;
    const height = this.world?.groundHeight?.(x - origin.x, z - origin.z);
    return isUsable(height) ? height + origin.y : -Infinity;
  }

  /** The fraction of a straight path that a shell flies before it is stopped; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number {
    const landing = this.hasGround ? this.landing(from, to) : -1;
    const end = landing < 0 ? 1 : landing;
    if (!(this.hasCover && this.isCovered(from, to, end))) return landing;
    let fraction = end / 2;
    for (let halving = 1, step = end / 4; halving < HALVINGS; halving++, step /= 2)
      fraction += this.isCovered(from, to, fraction) ? -step : step;
    return fraction;
  }

  private landing(from: Vec3, to: Vec3): number {
    const soundings = clamp(Math.ceil(norm(to.x - from.x, to.z - from.z)), 1, MOST_SOUNDINGS);
    for (let sounding = 1; sounding <= soundings; sounding++) {
      const { x, y, z } = lerp(point, from, to, sounding / soundings);
      if (y + ROUNDING < this.groundAt(x, z)) return (sounding - 0.5) / soundings;
    }
    return -1;
  }

  /** The game gets copies, which it may keep or change. */
  private isCovered(from: Vec3, to: Vec3, fraction: number): boolean {
    const { space } = this;
    return Boolean(
      this.world?.blocked?.(space.pointOut(clone(from)), space.pointOut(lerp(vec3(), from, to, fraction))),
    );
  }
}
