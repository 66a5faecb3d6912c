// A small tower defence. All of the aiming is the GunnerBehavior in `buildTower`; the rest is plain Babylon.
import "@babylonjs/core/Culling/ray.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import "@babylonjs/core/Physics/physicsEngineComponent.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { MeshBuilder } from "@babylonjs/core/Meshes/meshBuilder.js";
import * as Physics from "@babylonjs/core/Physics/v2/index.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url"; // Vite's way to get a file's address
import { pathAlong } from "deflection";
import { GunnerBehavior, type GunnerShot } from "deflection/babylon";
import { createSquad } from "deflection/gunner";

const { sin, cos } = Math;
const v = (x = 0, y = 0, z = 0): Vector3 => new Vector3(x, y, z);
const engine = new Engine(document.querySelector("canvas"), true);
const scene = Object.assign(new Scene(engine), { clearColor: Color4.FromHexString("#27364d") });
scene.enablePhysics(v(0, -9.81, 0), new Physics.HavokPlugin(true, await HavokPhysics({ locateFile: () => havokUrl })));
const camera = new ArcRotateCamera("camera", -1.68, 0.85, 62, v(0, -2, 0));
Object.assign(camera, { upperBetaLimit: 1.45, lowerRadiusLimit: 25, upperRadiusLimit: 120 }).attachControl();
const sun = Object.assign(new DirectionalLight("sun", v(-0.5, -1, 0.35)), { position: v(25, 50, -18), intensity: 0.7 });
const shadows = Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true });

function paint(mesh: Mesh, colour: string, position = v(), parent: Mesh | null = null): Mesh {
  const material = scene.getMaterialByName(colour) ?? new StandardMaterial(colour);
  const diffuseColor = Color3.FromHexString(colour);
  Object.assign(material, { diffuseColor, emissiveColor: diffuseColor.scale(0.5), specularColor: Color3.Black() });
  if (position.y > 0) shadows.addShadowCaster(mesh);
  return Object.assign(mesh, { material, position, parent, receiveShadows: position.y <= 0 });
}

const grass = paint(MeshBuilder.CreateBox("grass", { width: 68, height: 2, depth: 42 }), "#5c8a4a", v(0, -1, 0));
const wall = paint(MeshBuilder.CreateBox("wall", { width: 18, height: 5, depth: 1.2 }), "#b5ad9e", v(-15, 2.5, 0));
for (const mesh of [grass, wall]) new Physics.PhysicsAggregate(mesh, Physics.PhysicsShapeType.BOX, { mass: 0 });

// Creeps follow routes that the towers are never told. One that is destroyed is back in two seconds.
const teeth = [-30, -23, -16, -9, -2, 5].map((x, index) => v(x, 1, index % 2 ? 17 : 8));
const zigzag = pathAlong({ waypoints: [...teeth, ...teeth.slice(1, -1).reverse()], speed: 10, loop: true });
const ROUTES: [colour: string, headStarts: number[], at: (time: number) => Vector3][] = [
  ["#ff6b4a", [0, 4], (t) => zigzag(t, v()) as Vector3],
  ["#c77dff", [0, 3.5], (t) => v(21 + 9 * sin(0.9 * t), 1, 8 + 9 * cos(0.9 * t))],
  ["#5ee6eb", [0], (t) => v(20 * sin(0.6 * t), 10 + 2 * cos(1.8 * t), 8 + 6 * sin(1.2 * t))],
];
let [clock, hits, landed] = [0, 0, 0];
scene.onBeforePhysicsObservable.add(() => (clock += Math.min(engine.getDeltaTime() / 1000, 0.1))); // physics' own cap
const creeps = ROUTES.flatMap(([colour, headStarts, at]) => {
  const [path, flies] = [Array.from({ length: 400 }, (_, index) => at(index / 35)), at(0).y > 1];
  const road = MeshBuilder.CreateTube("road", { path, radius: flies ? 0.04 : 0.9, tessellation: 8 });
  Object.assign(paint(road, flies ? colour : "#b8a071"), { scaling: v(1, flies ? 1 : 0.02, 1), isPickable: false });
  return headStarts.map((start) => {
    const mesh = paint(MeshBuilder.CreateIcoSphere("creep", { radius: 1, subdivisions: 2 }), colour, at(start));
    const creep = Object.assign(mesh, { health: 100, hitAt: 0 });
    const { body } = new Physics.PhysicsAggregate(creep, Physics.PhysicsShapeType.SPHERE, { mass: 1, radius: 1 });
    body.setMotionType(Physics.PhysicsMotionType.ANIMATED);
    scene.onBeforePhysicsObservable.add(() => {
      body.setTargetTransform(at(clock + start), Quaternion.RotationYawPitchRoll(clock, 3 * clock, 0));
      if (creep.health <= 0 && clock > creep.hitAt + 2) creep.health = 100;
      creep.setEnabled(creep.health > 0);
      if (body.shape) body.shape.filterMembershipMask = creep.health > 0 ? 1 : 0;
    });
    return creep;
  });
});

function fire(shot: GunnerShot): void {
  const shell = paint(MeshBuilder.CreateSphere("shell", { diameter: 0.5, segments: 4 }), "#ffffff", shot.start);
  const { body } = new Physics.PhysicsAggregate(shell, Physics.PhysicsShapeType.SPHERE, { mass: 1 });
  body.setLinearVelocity(shot.velocity);
  body.setCollisionCallbackEnabled(true);
  body.getCollisionObservable().addOnce(({ collidedAgainst }) => {
    const creep = creeps.find((each) => each === collidedAgainst.transformNode);
    if (creep) Object.assign(creep, { health: creep.health - 10, hitAt: clock });
    const puff = MeshBuilder.CreateIcoSphere("puff", { radius: creep && creep.health <= 0 ? 1.1 : 0.5 });
    paint(puff, creep ? "#ffd23f" : "#8a7a5c", shell.position.clone());
    hits += creep ? 1 : 0;
    scene.onAfterPhysicsObservable.addOnce(() => shell.dispose());
  });
  shell.onDisposeObservable.add(() => landed++);
}

const squad = createSquad(); // The towers share what they learn, and waste no shells on a creep that is done for.
function buildTower({ x, z }: Vector3): void {
  const cone = MeshBuilder.CreateCylinder("tower", { height: 3, diameterTop: 2, diameterBottom: 3 });
  const base = paint(cone, "#cfd6dd", v(x, 1.5, z));
  const turret = paint(MeshBuilder.CreateBox("turret", { size: 2, height: 1.2 }), "#3f7fe0", v(0, 2.1, 0), base);
  const tube = MeshBuilder.CreateTube("barrel", { path: [v(), v(0, 0, 2.6)], radius: 0.3 });
  const barrel = paint(tube, "#3a4a66", v(0, 0.1, 0), turret);
  const gun = { turret, barrel, barrelLength: 2.6, speed: 30, reload: 1, turnRate: 180, damage: 10, shellRadius: 0.25 };
  const aiming = { predictor: "auto", solver: "exact", maxRange: 30, squad, overlay: true } as const;
  base.addBehavior(
    new GunnerBehavior({ ...gun, ...aiming, targets: () => creeps, healthOf: (creep) => creep.health, onFire: fire }),
  );
}
for (const site of [v(-16, 0, -11), v(2, 0, -7), v(20, 0, -13)]) buildTower(site);
Scene.DoubleClickDelay = 0; // Otherwise a quick second click is no tap.
scene.onPointerObservable.add(({ pickInfo }) => {
  const picked = pickInfo?.pickedMesh;
  if (picked === grass && pickInfo?.pickedPoint) buildTower(pickInfo.pickedPoint);
  else [picked, picked?.parent, picked?.parent?.parent].find((node) => node?.name === "tower")?.dispose();
}, PointerEventTypes.POINTERTAP);

const counter = document.querySelector("output") as HTMLElement;
const named = (name: string): Scene["meshes"] => scene.meshes.filter((mesh) => mesh.name === name);
addEventListener("resize", () => engine.resize());
engine.runRenderLoop(() => {
  scene.render();
  for (const puff of named("puff")) {
    puff.visibility -= engine.getDeltaTime() / 400;
    puff.scaling.setAll(3 - 2 * puff.visibility);
    if (puff.visibility <= 0) puff.dispose();
  }
  for (const shell of named("shell")) if (shell.position.y < -20) shell.dispose();
  counter.textContent = `Towers: ${named("tower").length} · Hits: ${hits} of ${landed}`;
});
