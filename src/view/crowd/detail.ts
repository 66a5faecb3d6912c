import { distanceSquared, type Vec3 } from "../../math/vec3.ts";

/** A scene with more tanks than this is a crowd, and is drawn in full only near the camera. */
export const CROWD = 400;
/** Metres from the camera. At this range a tank is some 20 pixels long. */
const NEAR = 300;

/** What is near enough to be worth its full model and effects. */
export class Detail {
  /** With no `eye`, everything is. */
  constructor(readonly eye?: Vec3) {}

  isNear(point: Vec3): boolean {
    return !this.eye || distanceSquared(point, this.eye) < NEAR * NEAR;
  }
}
