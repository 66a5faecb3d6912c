import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import { regionBodies } from "./physics.ts";

export type ObstacleQuery = {
  physics: PhysicsEngine;
  mask: number | undefined;
  /** Metres: the shell's. */
  radius: number;
  /** `index` is that of the thin instance, for a body that has them. */
  isObstacle(body: PhysicsBody, index: number | undefined): boolean;
};

/** Metres past the surface of a body that is no obstacle, from which the ray goes on. */
const SKIN = 0.001;
/** A ray that has met this many such bodies counts as blocked. */
const MOST_PASSED = 64;

/** The engine gives only the nearest hit and ignores only one body, so the ray starts again past each that does not count. */
function isBlockedIn(
  region: PhysicsBody | undefined,
  query: ObstacleQuery,
  from: Vector3,
  to: Vector3,
  way: Vector3,
): boolean {
  const { physics, mask, isObstacle } = query;
  let [start, ignoreBody] = [from, region];
  for (let passed = 0; passed < MOST_PASSED; passed++) {
    const hit = physics.raycast(start, to, { collideWith: mask, shouldHitTriggers: false, ignoreBody });
    if (!hit.hasHit) return false;
    if (!hit.body || isObstacle(hit.body, hit.bodyIndex)) return true;
    // A body of thin instances cannot be named to the engine, but the ray leaves the instance from inside anyway.
    ignoreBody = hit.body.numInstances > 0 ? region : hit.body;
    start = hit.hitPointWorld.add(way.scale(SKIN));
    if (to.subtract(start).dot(way) <= 0) return false;
  }
  return true;
}

function rayIsBlocked(query: ObstacleQuery, from: Vector3, to: Vector3, way: Vector3): boolean {
  return regionBodies(query.physics).some((region) => isBlockedIn(region, query, from, to, way));
}

/** Whether a shell would meet an obstacle. Havok's shape cast takes no mask, so four more rays stand for its rim. */
export function isBlocked(query: ObstacleQuery, from: Vector3, to: Vector3): boolean {
  if (from.equals(to)) return false;
  const way = to.subtract(from).normalize();
  if (rayIsBlocked(query, from, to, way)) return true;
  if (query.radius === 0) return false;
  const side = way.cross(Math.abs(way.y) < 0.99 ? Vector3.UpReadOnly : Vector3.RightReadOnly).normalize();
  const below = way.cross(side.scaleInPlace(query.radius));
  return [below, side, side.negate(), below.negate()].some((rim) =>
    rayIsBlocked(query, from.add(rim), to.add(rim), way),
  );
}
