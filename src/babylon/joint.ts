import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

/** Two directions that fix a frame. */
export type Axes = { forward: Vector3; up: Vector3 };

export function transformAxes({ forward, up }: Axes, matrix: Matrix): Axes {
  return {
    forward: Vector3.TransformNormal(forward, matrix).normalize(),
    up: Vector3.TransformNormal(up, matrix).normalize(),
  };
}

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
    this.axes = transformAxes(worldAxes, Matrix.Invert(this.parentMatrix()));
  }

  /** The gun's axes in the world, were this node at rest. */
  restAxes(): Axes {
    return transformAxes(this.axes, this.parentMatrix());
  }

  /** Yaws to face `level`, and then elevates to `direction`. Both are in the world. */
  turnTo(level: Vector3, direction: Vector3): void {
    const { forward, up } = this.axes;
    const toParent = Matrix.Invert(this.parentMatrix());
    const facing = Vector3.TransformNormal(level, toParent).normalize();
    const pointing = Vector3.TransformNormal(direction, toParent).normalize();
    const yaw = Quaternion.RotationAxis(up, Math.atan2(forward.cross(facing).dot(up), forward.dot(facing)));
    const yawed = forward.applyRotationQuaternion(yaw);
    // The shortest turn from one unit vector to another.
    const { x, y, z } = yawed.cross(pointing);
    const elevation = new Quaternion(x, y, z, 1 + yawed.dot(pointing)).normalize();
    this.setRotation(elevation.multiply(yaw).multiply(this.rest));
  }

  reset(): void {
    this.setRotation(this.rest);
  }

  private setRotation(rotation: Quaternion): void {
    const { node } = this;
    if (node.rotationQuaternion) node.rotationQuaternion.copyFrom(rotation);
    else rotation.toEulerAnglesToRef(node.rotation);
    // So that `onFire` finds the barrel where the shot leaves it.
    node.computeWorldMatrix(true);
  }

  private parentMatrix(): Matrix {
    return this.node.parent?.computeWorldMatrix(true) ?? Matrix.Identity();
  }
}
