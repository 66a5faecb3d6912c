import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import { Scene } from "@babylonjs/core/scene.js";

// What Babylon's physics does. Its modules are imported as types only, so a game with no physics bundles none.

/** Seconds. Babylon cuts a longer step down to this, and the rest of the frame is lost to physics. */
const LONGEST_STEP = 0.1;

/** Babylon has no getter for the plugin's first argument, or for the scene's engine until physics is imported. */
type Plugin = { _useDeltaForWorldStep?: boolean; getGravity?(): Vector3 };
type Joined = { _physicsEngine?: PhysicsEngine | null };

/** The scene's engine, if it is of version 2, as Havok is. */
export function physicsOf(scene: Scene): PhysicsEngine | undefined {
  const engine = (scene as Joined)._physicsEngine;
  return engine?.getPluginVersion() === 2 ? engine : undefined;
}

/** The plugin is asked first, since its gravity can be set without the engine's knowing. */
export function gravityOf(scene: Scene): Vector3 | undefined {
  const engine = (scene as Joined)._physicsEngine;
  return (engine?.getPhysicsPlugin() as Plugin | undefined)?.getGravity?.() ?? engine?.gravity;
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
