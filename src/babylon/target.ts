import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { VectorLike } from "../ballistics/options.ts";
import type { TargetState } from "../gunner/squad/frame.ts";

/** Where a target's `position` will be in so many seconds, in the world. It may fill and return `out`. */
export type TargetPath = (seconds: number, out: Vector3) => VectorLike;

/** Your game's own object, with a `position` or a `mesh`. Without an `id`, the object itself tells it from the others. */
export type TargetObject = Partial<Omit<TargetState, "path">> & {
  path?: TargetPath;
  /** It is measured, unless there is a `position`. Its bodies are no cover. */
  mesh?: TransformNode;
  /** Which of the mesh's thin instances it is. This may change from frame to frame. */
  thinInstanceIndex?: number;
};

export type GunnerTarget = TransformNode | TargetObject;

/** What the squad knows a target by. A node's own `id` is only its name. */
export function idOf(target: GunnerTarget): unknown {
  return target instanceof TransformNode ? target : (target.id ?? target);
}
