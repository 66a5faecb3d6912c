import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { VectorLike } from "../ballistics/options.ts";
import type { GunMount } from "./gun-mount.ts";
import type { ListedUnit } from "./listed-unit.ts";
import type { Listing } from "./listing.ts";
import { isCharacterController } from "./physics.ts";

// Which bodies belong to listed units. Those are no cover: the gunner works out for itself where they will be by then.

/** Metres by which a character's centre may lie outside its controller's bounds, as that of a bare node at its feet does. */
const SLACK = 0.1;

/** `index` is that of the thin instance, for a body that has them. */
export function isListed(listing: Listing, body: PhysicsBody, index: number | undefined, mount: GunMount): boolean {
  // A wreck stays where it is. What carries the gun may be the whole level, so the mount's own rule decides on that.
  const counts = ({ node, health = 1 }: ListedUnit): boolean => !(health <= 0 || (node && mount.isCarriedBy(node)));
  for (let node: Node | null = body.transformNode; node; node = node.parent) {
    for (const unit of listing.units)
      if (unit.node === node && (unit.thinInstanceIndex ?? index) === index && counts(unit)) return true;
    if ((listing.disabled as Node[]).includes(node)) return true;
  }
  if (!isCharacterController(body)) return false;
  const holds = boundsTest(body);
  return listing.units.some((unit) => holds(unit.position) && !((unit.health ?? 1) <= 0));
}

/** A controller's body is upright, and has no parent. */
function boundsTest({ shape, transformNode }: PhysicsBody): (point: VectorLike) => boolean {
  if (!shape) return () => false;
  const { center, extendSize: half } = shape.getBoundingBox();
  const centre = center.add(transformNode.position);
  return ({ x, y, z = 0 }) =>
    Math.max(Math.abs(x - centre.x) - half.x, Math.abs(y - centre.y) - half.y, Math.abs(z - centre.z) - half.z) <=
    SLACK;
}
