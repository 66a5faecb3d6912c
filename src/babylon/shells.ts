import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";

// Telling a game's shells from its cover, without being told.

/** A dynamic body no wider than this (m) and at least this fast (m/s) will be gone before a shell gets there. */
const WIDEST = 1.5;
const SLOWEST = 2;

/** Calls `spawn`, and adds to `shells` the bodies that it makes. */
export function collectShells(physics: PhysicsEngine, shells: WeakSet<PhysicsBody>, spawn: () => void): void {
  const before = [...physics.getBodies()];
  spawn();
  // New bodies go at the end of the list.
  const bodies = physics.getBodies();
  for (let at = bodies.length - 1; at >= 0 && before.lastIndexOf(bodies[at]) < 0; at--) shells.add(bodies[at]);
}

/** For shells that come from a pool, are spawned later, or are the player's. */
export function looksLikeShell(body: PhysicsBody): boolean {
  if (body.getMotionType() !== PhysicsMotionType.DYNAMIC || body.getLinearVelocity().length() < SLOWEST) return false;
  const half = body.shape?.getBoundingBox().extendSize;
  return !half || 2 * Math.max(half.x, half.y, half.z) <= WIDEST;
}
