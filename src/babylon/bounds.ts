import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { bodyOf } from "./physics.ts";
import { worldMatrixOf } from "./world-matrix.ts";

/** A box or a sphere, in the axes of the node that it moves with. */
export type LocalBounds = {
  node: TransformNode;
  centre: Vector3;
  half: Vector3;
  isSphere: boolean;
  /** A mesh's bounds follow its node's scale. A physics shape is already in metres. */
  isScaled: boolean;
};

/** How far towards the corners of its bounding box an ellipsoid reaches, and the most that is taken for a sphere. */
const ELLIPSOID_REACH = 0.577;
const ROUND_REACH = 0.65;
/** The least ratio of a sphere's shortest extent to its longest. */
const ROUND_RATIO = 0.9;

const reaches = /* @__PURE__ */ new WeakMap<object, number>();

/** How far a mesh reaches towards the corners of its bounding box: 1 for a box, and about 0.58 for a sphere. */
function cornerReach(mesh: AbstractMesh, center: Vector3, extendSize: Vector3): number {
  const key = mesh.geometry ?? mesh;
  let reach = reaches.get(key);
  if (reach !== undefined) return reach;
  const [centre, half] = [center.asArray(), extendSize.asArray()];
  const positions = mesh.getVerticesData("position") ?? [];
  // A gem or a cone reaches less far at its vertices than across its faces, so none counts for less than this.
  reach = ELLIPSOID_REACH;
  for (let vertex = 0; vertex < positions.length; vertex += 3) {
    let least = 1;
    for (let axis = 0; axis < 3; axis++)
      if (half[axis] > 0) least = Math.min(least, Math.abs(positions[vertex + axis] - centre[axis]) / half[axis]);
    reach = Math.max(reach, least);
  }
  reaches.set(key, reach);
  return reach;
}

function inscribe(outer: Omit<LocalBounds, "isSphere">, reach: number): LocalBounds {
  const extents = (outer.isScaled ? outer.half.multiply(outer.node.absoluteScaling) : outer.half).asArray();
  const sizes = extents.map(Math.abs);
  const isSphere = reach < ROUND_REACH && Math.min(...sizes) >= ROUND_RATIO * Math.max(...sizes);
  return { ...outer, isSphere, half: outer.half.scale(isSphere ? 1 : reach) };
}

/** Billboards, such as health bars, are no part of a unit. */
function meshesOf(node: TransformNode): AbstractMesh[] {
  const meshes = [node as AbstractMesh, ...node.getChildMeshes()].filter(
    (mesh) => mesh.getTotalVertices?.() > 0 && mesh.isEnabled() && (mesh === node || !mesh.billboardMode),
  );
  for (const mesh of meshes) worldMatrixOf(mesh);
  return meshes;
}

/** The bounding box of each solid physics shape in a hierarchy. */
function shapesOf(root: TransformNode): { outer: LocalBounds; type: PhysicsShapeType }[] {
  return [root, ...root.getDescendants()].flatMap((node) => {
    const shape = bodyOf(node)?.shape;
    if (!shape || shape.isTrigger || !(node instanceof TransformNode)) return [];
    const { center, extendSize } = shape.getBoundingBox();
    const isSphere = shape.type === PhysicsShapeType.SPHERE;
    return { outer: { node, centre: center, half: extendSize, isSphere, isScaled: false }, type: shape.type };
  });
}

/** A node with nothing to measure has the gunner's default size. */
function unitSphere(node: TransformNode): LocalBounds {
  return { node, centre: Vector3.Zero(), half: Vector3.One(), isSphere: true, isScaled: false };
}

/** What is solid for sure, since a gunner aims at the edges of a target that is partly hidden. */
export function innerBounds(node: TransformNode): LocalBounds {
  const [shape] = shapesOf(node);
  if (shape) return inscribe(shape.outer, shape.type === PhysicsShapeType.BOX ? 1 : ELLIPSOID_REACH);
  // The middle of several meshes may be thin air, so take the largest.
  const bulk = (mesh: AbstractMesh): number => mesh.getBoundingInfo().boundingSphere.radiusWorld;
  const [mesh] = meshesOf(node).sort((one, other) => bulk(other) - bulk(one));
  if (!mesh) return unitSphere(node);
  const { center, extendSize } = mesh.getBoundingInfo().boundingBox;
  const outer = { node: mesh, centre: center.clone(), half: extendSize, isScaled: true };
  return inscribe(outer, cornerReach(mesh, center, extendSize));
}

/** The same for one thin instance. The mesh's own bounds are those of all its instances together. */
export function instanceBounds(mesh: AbstractMesh): LocalBounds {
  if (!mesh.geometry) return unitSphere(mesh);
  const { minimum, maximum } = mesh.geometry.extend;
  const [centre, half] = [Vector3.Center(minimum, maximum), maximum.subtract(minimum).scale(0.5)];
  return inscribe({ node: mesh, centre, half, isScaled: true }, cornerReach(mesh, centre, half));
}

/** All that could be hit, for an ally. Bodies move apart, as a cab and its trailer do, so each has bounds of its own. */
export function outerBounds(node: TransformNode): LocalBounds[] {
  const shapes = shapesOf(node);
  return shapes.length > 0 ? shapes.map(({ outer }) => outer) : [meshBounds(node)];
}

function meshBounds(node: TransformNode): LocalBounds {
  const meshes = meshesOf(node);
  if (meshes.length === 0) return unitSphere(node);
  const toLocal = Matrix.Invert(worldMatrixOf(node));
  const [min, max] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
  for (const mesh of meshes) {
    const transform = mesh.getWorldMatrix().multiply(toLocal);
    for (const corner of mesh.getBoundingInfo().boundingBox.vectors) {
      const point = Vector3.TransformCoordinates(corner, transform);
      min.minimizeInPlace(point);
      max.maximizeInPlace(point);
    }
  }
  return {
    node,
    centre: Vector3.Center(min, max),
    half: max.subtract(min).scale(0.5),
    isSphere: false,
    isScaled: true,
  };
}
