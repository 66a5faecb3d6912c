import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

/**
 * A node's world matrix as it is now. It is worked out, and its `updateFlag` changes, only if the node or a parent has moved.
 *
 * Left alone, Babylon keeps one matrix for a whole frame, however the node moves after that. Forced, it works out every
 * parent afresh, and all of their other children then count as moved.
 */
export function worldMatrixOf(node: Node): Matrix {
  if (node.parent) worldMatrixOf(node.parent);
  node._currentRenderId = -1;
  return node.computeWorldMatrix();
}
