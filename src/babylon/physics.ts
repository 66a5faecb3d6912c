import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import { Scene } from "@babylonjs/core/scene.js";

// What Babylon's physics does. Its modules are imported as types only, so a game with no physics bundles none.

/** Seconds. Babylon cuts a longer step down to this, and the rest of the frame is lost to physics. */
const LONGEST_STEP = 0.1;

/** One of the separate Havok worlds of large-world mode. Any other scene has just one. */
type Region = { gravity: number[] };

/** Babylon has no getter for the plugin's first argument or its regions, or for the scene's engine until physics is imported. */
type Plugin = {
  _useDeltaForWorldStep?: boolean;
  _worldRegions?: Region[];
  _findExistingRegion?(position: Vector3): Region | null;
  getGravity?(): Vector3;
};
type Joined = { _physicsEngine?: PhysicsEngine | null };

/** The scene's engine, if it is of version 2, as Havok is. */
export function physicsOf(scene: Scene): PhysicsEngine | undefined {
  const engine = (scene as Joined)._physicsEngine;
  return engine?.getPluginVersion() === 2 ? engine : undefined;
}

const pull = /* @__PURE__ */ new Vector3();
/** A ray that ignores nothing. */
const ANY_BODY = [undefined];

/** What a body made at `position` would fall with. It is good until the next call. */
export function gravityAt(scene: Scene, position: Vector3): Vector3 | undefined {
  const engine = (scene as Joined)._physicsEngine;
  // The plugin's gravity can be set without the engine's knowing. Its own `getGravity(position)` would make a region.
  const plugin = engine?.getPhysicsPlugin() as Plugin | undefined;
  const region = plugin?._findExistingRegion?.(position);
  return region ? pull.fromArray(region.gravity) : (plugin?.getGravity?.() ?? engine?.gravity);
}

/** Babylon casts a ray only in the region of its `ignoreBody`, or else the first. So this gives a stand-in for each region. */
export function regionBodies(physics: PhysicsEngine): readonly (PhysicsBody | undefined)[] {
  const regions = (physics.getPhysicsPlugin() as Plugin)._worldRegions;
  if (!regions || regions.length < 2) return ANY_BODY;
  return regions.map((worldRegion) => ({ _pluginData: { worldRegion, hpBodyId: [0] } }) as PhysicsBody);
}

/** Whether a body is the one that a `PhysicsCharacterController` makes for itself, apart from the character's nodes. */
export function isCharacterController(body: PhysicsBody): boolean {
  return body.transformNode.name === "CCTransformNode";
}

export function bodyOf(node: Node): PhysicsBody | undefined {
  return (node as TransformNode).physicsBody ?? undefined;
}

/** Seconds by which the scene moves on in this frame, or in one step of deterministic lockstep. */
export function frameSeconds(scene: Scene): number {
  const engine = scene.getEngine();
  if (engine.isDeterministicLockStep()) return engine.getTimeStep() / 1000;
  if (scene.useConstantAnimationDeltaTime) return 0.016;
  return Math.max(Scene.MinDeltaTime, Math.min(engine.getDeltaTime(), Scene.MaxDeltaTime)) / 1000;
}

/** Seconds by which bodies move in one physics step of this frame. */
export function stepSeconds(scene: Scene, physics: PhysicsEngine): number {
  if ((physics.getPhysicsPlugin() as Plugin)._useDeltaForWorldStep === false) return physics.getTimeStep();
  return Math.min(physics.getSubTimeStep() / 1000 || frameSeconds(scene), LONGEST_STEP);
}
