import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";

// Telling a game's shells from its cover, without being told.

/** A dynamic body no wider than this (m) and at least this fast (m/s) will be gone before a shell gets there. */
const WIDEST = 1.5;
const SLOWEST = 2;

/** Calls `spawn`, and adds to `shells` the bodies that it makes. */
export function collectShells(physics: PhysicsEngine, shells: WeakSet<PhysicsBody>, spawn: () => void): void {
  const before = new Set(physics.getBodies());
  spawn();
  for (const body of physics.getBodies()) if (!before.has(body)) shells.add(body);
}

/** For shells that come from a pool, are spawned later, or are the player's. */
export function looksLikeShell(body: PhysicsBody): boolean {
  if (body.getMotionType() !== PhysicsMotionType.DYNAMIC || body.getLinearVelocity().length() < SLOWEST) return false;
  const half = body.shape?.getBoundingBox().extendSize;
  return !half || 2 * Math.max(half.x, half.y, half.z) <= WIDEST;
}
