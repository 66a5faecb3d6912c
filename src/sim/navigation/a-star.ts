import { clamp } from "../../math/scalar.ts";
import { cross, distanceToRect, nearestInside, SKIN, type Spot, spotDistance } from "./geometry.ts";
import { MinHeap } from "./min-heap.ts";
import type { NavCell } from "./nav-mesh.ts";
import type { NavQuery, Sliced } from "./nav-query.ts";

/** The side that two free cells share. Going through it, `cross(from, right, left)` is positive. */
type Portal = { left: Spot; right: Spot };

/**
 * A way into a cell. It is costed as a taut string: `cost` metres to its last bend, `apex`, and from there straight on
 * between `left` and `right`. Costing it from portal to portal would make large cells look like detours.
 */
type Node = Portal & {
  cell: NavCell;
  parent: Node | undefined;
  entry: Spot;
  apex: Spot;
  cost: number;
  priority: number;
};

/** A little over 1, so that the search does not try every one of many routes that are nearly as long. */
const HEURISTIC_WEIGHT = 1.03;
/** Metres nearer to a goal out of reach that a later cell must be, or a tank would tour the equal sides of a pen. */
const WORTH_A_DETOUR = 0.5;

function portalBetween(from: NavCell, to: NavCell): Portal | undefined {
  const minX = Math.max(from.minX, to.minX);
  const maxX = Math.min(from.maxX, to.maxX);
  const minZ = Math.max(from.minZ, to.minZ);
  const maxZ = Math.min(from.maxZ, to.maxZ);
  if (minX === maxX && maxZ - minZ > 2 * SKIN) {
    const low = { x: minX, z: minZ + SKIN };
    const high = { x: minX, z: maxZ - SKIN };
    return to.minX === minX ? { left: high, right: low } : { left: low, right: high };
  }
  if (minZ === maxZ && maxX - minX > 2 * SKIN) {
    const low = { x: minX + SKIN, z: minZ };
    const high = { x: maxX - SKIN, z: minZ };
    return to.minZ === minZ ? { left: low, right: high } : { left: high, right: low };
  }
  return undefined;
}

/** The point of a portal by which the way between two spots is shortest. */
function crossing({ left, right }: Portal, from: Spot, to: Spot): Spot {
  const before = Math.abs(cross(left, right, from));
  const fraction = before / (before + Math.abs(cross(left, right, to))) || 0;
  return {
    x: clamp(from.x + (to.x - from.x) * fraction, Math.min(left.x, right.x), Math.max(left.x, right.x)),
    z: clamp(from.z + (to.z - from.z) * fraction, Math.min(left.z, right.z), Math.max(left.z, right.z)),
  };
}

/** The side of a node's funnel that the string bends round on its way to a spot, if any. */
function bendTowards({ apex, left, right }: Node, spot: Spot): Spot | undefined {
  const pastLeft = cross(apex, left, spot) > 0;
  const pastRight = cross(apex, right, spot) < 0;
  if (pastLeft && pastRight) return spotDistance(left, spot) < spotDistance(right, spot) ? left : right;
  return pastLeft ? left : pastRight ? right : undefined;
}

function advance(parent: Node, cell: NavCell, portal: Portal, goal: Spot): Node {
  let { apex, cost } = parent;
  let { left, right } = portal;
  let entry = crossing(portal, apex, goal);
  const bend = bendTowards(parent, entry);
  if (bend) {
    cost += spotDistance(apex, bend);
    apex = bend;
    entry = crossing(portal, apex, goal);
  } else {
    if (cross(apex, parent.left, left) > 0) left = parent.left;
    if (cross(apex, parent.right, right) < 0) right = parent.right;
  }
  const priority = cost + spotDistance(apex, entry) + HEURISTIC_WEIGHT * spotDistance(entry, goal);
  return { left, right, cell, parent, entry, apex, cost, priority };
}

/** The points at which a way enters each of its cells, and then `end`. Each leg lies in one free cell. */
function trace(last: Node, end: Spot): Spot[] {
  const path = [end];
  for (let node: Node | undefined = last; node; node = node.parent) {
    const { entry, cell } = node;
    const next = path[path.length - 1];
    // A leg along the cell's side could touch blocked ground, so it is bent inwards.
    if (entry.x === next.x || entry.z === next.z)
      path.push(nearestInside(cell, { x: (entry.x + next.x) / 2, z: (entry.z + next.z) / 2 }));
    path.push(entry);
  }
  return path.reverse();
}

/**
 * A* over the free cells. The path runs from `start` to `goal` or, if that is not reached within `mostCells`, to the
 * nearest point to it that was.
 */
export function* findPath(
  query: NavQuery,
  { spot: start, cell }: { spot: Spot; cell: NavCell },
  goal: Spot,
  mostCells: number,
): Sliced<Spot[]> {
  const first: Node = {
    left: start,
    right: start,
    cell,
    parent: undefined,
    entry: start,
    apex: start,
    cost: 0,
    priority: 0,
  };
  const open = new MinHeap<Node>();
  const closed = new Set<NavCell>();
  let [nearest, least] = [first, Infinity];
  for (let node: Node | undefined = first; node && closed.size < mostCells; node = open.pop()) {
    if (closed.has(node.cell)) continue;
    closed.add(node.cell);
    const distance = distanceToRect(node.cell, goal);
    if (distance === 0 || distance < least - WORTH_A_DETOUR) [nearest, least] = [node, distance];
    if (distance === 0) break;
    for (const next of query.neighbours(node.cell)) {
      const portal = closed.has(next) ? undefined : portalBetween(node.cell, next);
      if (portal) open.push(advance(node, next, portal, goal));
    }
    if (query.shouldYield()) yield;
  }
  return trace(nearest, nearestInside(nearest.cell, goal));
}
