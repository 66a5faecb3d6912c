import { clamp } from "../../math/scalar.ts";
import { distance, distanceSquared, type Vec3 } from "../../math/vec3.ts";

/** A scene with more tanks than this is a crowd, and is drawn in full only near the camera. */
export const CROWD = 400;
/** Metres from the camera. At this range a tank is some 20 pixels long. */
const NEAR = 300;
/** The fraction of the view's height that a flyer should span, and how far it may be enlarged to do so. */
const LEAST_IN_VIEW = 0.045;
const MOST_ENLARGEMENT = 1.8;

/** What is near enough to be worth its full model and effects. */
export class Detail {
  /** With no `eye`, everything is. With no `lens`, everything is drawn at its true size. */
  constructor(
    readonly eye?: Vec3,
    private readonly lens?: { position: Vec3; fov: number },
  ) {}

  /** How much larger than life to draw a flyer, so that a player can make out a far one against the scenery. */
  enlargement(place: Vec3, size: Vec3): number {
    if (!this.lens) return 1;
    const least = LEAST_IN_VIEW * this.lens.fov * distance(place, this.lens.position);
    return clamp(least / Math.max(size.x, size.z), 1, MOST_ENLARGEMENT);
  }

  isNear(point: Vec3): boolean {
    return !this.eye || distanceSquared(point, this.eye) < NEAR * NEAR;
  }
}
