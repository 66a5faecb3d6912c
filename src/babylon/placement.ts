import { type Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { copy, set, type Vec3, vec3 } from "../math/vec3.ts";
import type { LocalBounds } from "./bounds.ts";

const scaling = /* @__PURE__ */ new Vector3();
const translation = /* @__PURE__ */ new Vector3();
const moved = /* @__PURE__ */ new Vector3();

/** To a tenth of a millimetre, so that rounding in a matrix does not change the shape of a unit as it turns. */
function extent(half: number): number {
  return Math.round(2e4 * Math.abs(half)) / 1e4;
}

/** A box or a sphere in the world. */
export class Placement {
  /** Its centre, and the origin of the node or thin instance that the game listed. */
  readonly position: Vec3 = vec3();
  readonly origin: Vec3 = vec3();
  readonly rotation: Quaternion = new Quaternion();
  /** Metres: a box's full extent. */
  readonly size: Vec3 = vec3();
  /** Metres, for a sphere. */
  radius: number | undefined;

  /**
   * `listed` is the matrix of the listed node, where the bounds are a child's. Says whether there is anything to hit, since
   * a pool often hides a thin instance by scaling it to nothing.
   */
  place({ centre, half, isSphere, isScaled }: LocalBounds, world: Matrix, listed = world): boolean {
    const { position, origin, rotation, size } = this;
    const { m } = listed;
    const hasVolume = world.decompose(scaling, rotation, translation);
    set(origin, m[12], m[13], m[14]);
    if (isScaled) copy(position, Vector3.TransformCoordinatesToRef(centre, world, moved));
    else copy(position, centre.applyRotationQuaternionToRef(rotation, moved).addInPlace(translation));
    if (!isScaled) scaling.setAll(1);
    size.x = extent(half.x * scaling.x);
    size.y = extent(half.y * scaling.y);
    size.z = extent(half.z * scaling.z);
    this.radius = isSphere ? Math.min(size.x, size.y, size.z) / 2 : undefined;
    return hasVolume;
  }
}
