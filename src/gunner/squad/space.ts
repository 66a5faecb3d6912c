import type { Solution } from "../../ballistics/shot.ts";
import { addScaled, set, subtract, type Vec3, vec3 } from "../../math/vec3.ts";

/**
 * Between a game's coordinates and the squad's own. The squad's stay the same when the game's origin moves, and a flat
 * game's x and y are its z and x, which makes the game's angle its yaw. Each method changes the vector that it is given.
 */
export class Space {
  isFlat = false;
  /** What is added to the game's positions, in the game's axes. */
  readonly origin: Vec3 = vec3();

  vectorIn(vector: Vec3): Vec3 {
    return this.isFlat ? set(vector, vector.y, 0, vector.x) : vector;
  }

  pointIn(point: Vec3): Vec3 {
    return this.vectorIn(addScaled(point, point, this.origin, 1));
  }

  vectorOut(vector: Vec3): Vec3 {
    return this.isFlat ? set(vector, vector.z, vector.x, 0) : vector;
  }

  /** In a flat game, the point gets `depth` for its z. */
  pointOut(point: Vec3, depth = 0): Vec3 {
    subtract(point, this.vectorOut(point), this.origin);
    if (this.isFlat) point.z = depth;
    return point;
  }

  /** The vector part of a quaternion. A flat game turns only about z. */
  axisIn(axis: Vec3): void {
    if (this.isFlat) set(axis, 0, axis.z, 0);
  }

  shotOut(shot: Solution, depth: number): void {
    this.pointOut(shot.start, depth);
    this.pointOut(shot.point, depth);
    if (!this.isFlat) return;
    for (const vector of [shot.velocity, shot.wind, shot.inheritedVelocity]) if (vector) this.vectorOut(vector);
  }
}
