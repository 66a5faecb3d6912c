import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { CORNERS, LEGS, ROAD_WIDTH, touchesRoad } from "./road.ts";
import type { Stage } from "./stage.ts";

/** Metres. Trees stand in the border, and towers within it. */
const FIELD = { width: 96, depth: 58, border: 4 };
const ROCKS = [
  { centre: new Vector3(-4, 0.6, 13), radius: 3 },
  { centre: new Vector3(20, 0.6, -17), radius: 2.8 },
  { centre: new Vector3(-38, 0.6, -14), radius: 2.6 },
];
const CAVE = { centre: CORNERS[0].add(new Vector3(0.5, 0, 0)), radius: 3.6 };
const KEEP = { centre: CORNERS[CORNERS.length - 1].add(new Vector3(0, 0, -2)), radius: 4.5 };

const at = (mesh: Mesh, x: number, y: number, z: number): Mesh =>
  Object.assign(mesh, { position: new Vector3(x, y, z) });
const merge = (meshes: Mesh[]): Mesh => Mesh.MergeMeshes(meshes) as Mesh;
const cone = (diameterBottom: number, height: number): Mesh =>
  CreateCylinder("cone", { diameterTop: 0, diameterBottom, height, tessellation: 6 }).convertToFlatShadedMesh();

/** The grass and the rocks have bodies, so they stop shells, and the gunners take them for cover. */
export function buildScenery(stage: Stage): void {
  const { width, depth } = FIELD;
  const grass = stage.ground(at(CreateBox("grass", { width, height: 1, depth }), 0, -0.5, 0), "#69a052");
  new PhysicsAggregate(grass, PhysicsShapeType.BOX, { mass: 0 });
  stage.ground(at(CreateBox("soil", { width: width - 0.6, height: 3, depth: depth - 0.6 }), 0, -2.5, 0), "#8a6844");
  const slabs = LEGS.map(({ centre, width, depth }) =>
    at(CreateGround("road", { width: width + ROAD_WIDTH, height: depth + ROAD_WIDTH }), centre.x, 0.04, centre.z),
  );
  stage.ground(merge(slabs), "#dcc590");
  for (const { centre, radius } of ROCKS) {
    const rock = stage.solid(CreateIcoSphere("rock", { radius, subdivisions: 1 }), "#9aa0a8");
    new PhysicsAggregate(Object.assign(rock, { position: centre }), PhysicsShapeType.CONVEX_HULL, { mass: 0 });
  }
  buildEnds(stage);
  plantTrees(stage);
}

/** Why no tower of this radius can stand at a point, if none can. */
export function obstacleAt(point: Vector3, radius: number): string | undefined {
  const { width, depth, border } = FIELD;
  const touches = (thing: typeof KEEP): boolean => Vector3.Distance(point, thing.centre) < thing.radius + radius;
  if (touchesRoad(point, radius)) return "You cannot build on the road: the creeps must be able to pass.";
  if ([...ROCKS, CAVE].some(touches)) return "A rock is in the way.";
  if (touches(KEEP)) return "Your keep is in the way.";
  if (Math.abs(point.x) > width / 2 - border || Math.abs(point.z) > depth / 2 - border)
    return "That is too near the edge.";
  return undefined;
}

/** The cave that the creeps come from, and the keep that they make for. */
function buildEnds(stage: Stage): void {
  const cave = stage.solid(CreateIcoSphere("cave", { radius: CAVE.radius, subdivisions: 2 }), "#6b5585");
  cave.position = CAVE.centre;
  const { x, z } = KEEP.centre;
  const corners = [-2.8, 2.8].flatMap((across) => [-2.8, 2.8].map((along) => [x + across, z + along]));
  const turrets = corners.map(([x, z]) => at(CreateCylinder("turret", { diameter: 2, height: 5 }), x, 2.5, z));
  stage.solid(merge([at(CreateBox("keep", { size: 5.6, height: 3.6 }), x, 1.8, z), ...turrets]), "#d9d4c7");
  stage.solid(merge(corners.map(([x, z]) => at(cone(2.9, 2.2), x, 6.1, z))), "#3f7fe0");
}

function plantTrees(stage: Stage): void {
  const [across, along] = [FIELD.width / 2 - 2, FIELD.depth / 2 - 2];
  const trees: Mesh[] = [];
  for (let index = 0; index < 60; index++) {
    // Multiples of the golden ratio spread evenly, with no pattern that the eye can see.
    const fraction = 2 * ((index * 0.618) % 1) - 1;
    const side = index % 5;
    const [x, z] = side < 3 ? [fraction * across, along] : [side === 3 ? across : -across, fraction * along];
    const height = 4 + Math.sin(7 * index);
    if (!touchesRoad(new Vector3(x, 0, z), 3)) trees.push(at(cone(0.65 * height, height), x, height / 2, z));
  }
  stage.solid(merge(trees), "#35754a");
}
