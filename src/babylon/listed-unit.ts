import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Path, VectorLike } from "../ballistics/options.ts";
import { reject } from "../ballistics/validate.ts";
import type { TargetState } from "../gunner/squad/frame.ts";
import type { Quat } from "../math/quat.ts";
import { set, type Vec3, ZERO } from "../math/vec3.ts";
import type { Placement } from "./placement.ts";
import type { GunnerTarget, TargetObject, TargetPath } from "./target.ts";

const ahead = /* @__PURE__ */ new Vector3();

/** One entry of a game's list, as the squad reads it. It is filled afresh in each frame, and may then be another's. */
export class ListedUnit implements TargetState {
  id: unknown = undefined;
  position: VectorLike = ZERO;
  velocity: VectorLike | undefined = undefined;
  rotation: Quat | undefined = undefined;
  radius: number | undefined = undefined;
  size: TargetState["size"] = undefined;
  health: number | undefined = undefined;
  age: number | undefined = undefined;
  acceleration: VectorLike | undefined = undefined;
  path: Path<VectorLike> | undefined = undefined;
  /** The game's own node or object. */
  source: GunnerTarget = {};
  /** The node whose bodies are its own, and which of that node's thin instances it is. */
  node: TransformNode | undefined = undefined;
  thinInstanceIndex: number | undefined = undefined;
  /** Kept for whichever thin instance comes here, which has nowhere else to be placed. */
  instance: Placement | undefined = undefined;
  private measured: Placement | undefined = undefined;
  private givenPath: TargetPath | undefined = undefined;

  /** Takes the object's own fields, and what is measured for those that it lacks. */
  fill(given: TargetObject, measured: Placement | undefined): void {
    const { position, velocity, rotation, radius, size, health } = given;
    this.age = given.age;
    this.acceleration = given.acceleration;
    const isSized = radius !== undefined || size !== undefined;
    this.measured = measured;
    this.position = measured?.position ?? (position as VectorLike);
    this.velocity = velocity;
    this.health = health;
    this.radius = isSized ? radius : measured?.radius;
    this.size = isSized || this.radius !== undefined ? size : measured?.size;
    this.rotation = this.size && (rotation ?? measured?.rotation);
  }

  resize(size: number | Vec3, rotation: Quat | undefined): void {
    const isSphere = typeof size === "number";
    this.radius = isSphere ? size : undefined;
    this.size = isSphere ? undefined : size;
    this.rotation = isSphere ? undefined : (rotation ?? this.measured?.rotation);
  }

  follow(path: TargetPath | undefined): void {
    if (path !== undefined && typeof path !== "function") reject("A target's path", "a function of seconds", path);
    this.givenPath = path;
    this.path = path && this.centreAfter;
  }

  /** A game's path is that of the model's origin, which is often at its feet. */
  private readonly centreAfter: Path<VectorLike> = (seconds, out) => {
    const place = this.givenPath?.call(this.source, seconds, ahead) as VectorLike;
    if (!(this.measured && place)) return place;
    const { position, origin } = this.measured;
    const { x, y, z = 0 } = place;
    return set(out, x + position.x - origin.x, y + position.y - origin.y, z + position.z - origin.z);
  };
}
