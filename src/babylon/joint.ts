import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { worldMatrixOf } from "./world-matrix.ts";

/** Two directions that fix a frame. */
export type Axes = { forward: Vector3; up: Vector3 };

export function createAxes(): Axes {
  return { forward: new Vector3(), up: new Vector3() };
}

export function transformAxes(out: Axes, { forward, up }: Axes, matrix: Matrix): Axes {
  Vector3.TransformNormalToRef(forward, matrix, out.forward).normalize();
  Vector3.TransformNormalToRef(up, matrix, out.up).normalize();
  return out;
}

const toParent = /* @__PURE__ */ new Matrix();
const facing = /* @__PURE__ */ new Vector3();
const pointing = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
const yaw = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();

/** A node that the gun turns. It works in the parent's space, so parents may be turned, stretched or mirrored. */
export class Joint {
  private readonly rest: Quaternion;
  /** The gun's axes at rest, in the parent's space. */
  private readonly axes: Axes;

  /** The node's pose now is its rest pose, in which the gun has these axes in the world. */
  constructor(
    readonly node: TransformNode,
    worldAxes: Axes,
  ) {
    this.rest = node.rotationQuaternion?.clone() ?? Quaternion.FromEulerVector(node.rotation);
    this.axes = transformAxes(createAxes(), worldAxes, Matrix.Invert(this.parentMatrix()));
  }

  /** The gun's axes in the world, were this node at rest. */
  restAxes(out: Axes): Axes {
    return transformAxes(out, this.axes, this.parentMatrix());
  }

  /** Yaws to face `level`, and then elevates to `direction`. Both are in the world. */
  turnTo(level: Vector3, direction: Vector3): void {
    const { forward, up } = this.axes;
    this.parentMatrix().invertToRef(toParent);
    Vector3.TransformNormalToRef(level, toParent, facing).normalize();
    Vector3.TransformNormalToRef(direction, toParent, pointing).normalize();
    const angle = Math.atan2(Vector3.CrossToRef(forward, facing, axis).dot(up), forward.dot(facing));
    const yawed = forward.applyRotationQuaternionToRef(Quaternion.RotationAxisToRef(up, angle, yaw), facing);
    // The shortest turn from one unit vector to another.
    const { x, y, z } = Vector3.CrossToRef(yawed, pointing, axis);
    const elevation = turn.set(x, y, z, 1 + yawed.dot(pointing)).normalize();
    this.setRotation(elevation.multiplyInPlace(yaw).multiplyInPlace(this.rest));
  }

  reset(): void {
    this.setRotation(this.rest);
  }

  private setRotation(rotation: Quaternion): void {
    const { node } = this;
    if (node.rotationQuaternion) node.rotationQuaternion.copyFrom(rotation);
    else rotation.toEulerAnglesToRef(node.rotation);
    // So that `onFire` finds the barrel where the shot leaves it.
    worldMatrixOf(node);
  }

  private parentMatrix(): Matrix {
    const { parent } = this.node;
    return parent ? worldMatrixOf(parent) : (Matrix.IdentityReadOnly as Matrix);
  }
}
