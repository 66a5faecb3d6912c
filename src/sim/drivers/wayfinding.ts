import { entryIntoBox } from "../../math/box.ts";
import { atan2 } from "../../math/elementary.ts";
import { clamp, norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { type Block, type Controls, type Pose, type Spot, throttle } from "./driver.ts";

/** Metres from a block within which a hull's centre may not pass, and at which the way round its corners lies. */
const BERTH = 3.8;
const CORNER_BERTH = 6;

export function apart(a: Spot, b: Spot): number {
  return norm(a.x - b.x, a.z - b.z);
}

function crosses(from: Spot, to: Spot, { x, z, halfX, halfZ }: Block, berth: number): boolean {
  return (
    entryIntoBox(vec3(from.x - x, 0, from.z - z), vec3(to.x - x, 0, to.z - z), vec3(halfX + berth, 1, halfZ + berth)) >=
    0
  );
}

export function isOpen(spot: Spot, blocks: Block[]): boolean {
  return !blocks.some((block) => crosses(spot, spot, block, CORNER_BERTH - 0.1));
}

/** The shortest way between two spots by the corners of the blocks (Dijkstra's search). Empty if there is none. */
export function findWay(from: Spot, to: Spot, allBlocks: Block[]): Spot[] {
  const blocks = allBlocks.filter(
    (block) => apart(block, from) < apart(from, to) + 40 + norm(block.halfX, block.halfZ),
  );
  const corners = blocks.flatMap(({ x, z, halfX, halfZ }) =>
    [-1, 1].flatMap((sideX) =>
      [-1, 1].map((sideZ) => ({ x: x + sideX * (halfX + CORNER_BERTH), z: z + sideZ * (halfZ + CORNER_BERTH) })),
    ),
  );
  // A tank that is already close against a block may move along it or away, but not through it.
  const berths = blocks.map((block) => (crosses(from, from, block, BERTH) ? 1 : BERTH));
  const isClear = (a: Spot, b: Spot): boolean =>
    !blocks.some((block, index) => crosses(a, b, block, a === from ? berths[index] : BERTH));

  const open = [to, ...corners].map((spot) => ({ spot, cost: Infinity, way: [] as Spot[] }));
  for (let reached = { spot: from, cost: 0, way: [] as Spot[] }; reached.cost < Infinity; ) {
    if (reached.spot === to) return reached.way;
    for (const node of open) {
      const cost = reached.cost + apart(reached.spot, node.spot);
      if (cost < node.cost && isClear(reached.spot, node.spot))
        Object.assign(node, { cost, way: [...reached.way, node.spot] });
    }
    [reached] = open.sort((a, b) => (a.cost < b.cost ? -1 : a.cost > b.cost ? 1 : 0)).splice(0, 1);
  }
  return [];
}

/** Radians a tick. */
const TURN_STEP = toRadians(70) * TICK;
/** Metres within which a spot counts as passed. */
export const PASSED = 3;

/** One tick of driving towards a spot, slowing to turn when it is well off to one side. */
export function driveTowards(controls: Controls, pose: Pose, spot: Spot, speed: number): void {
  const off = wrapAngle(atan2(spot.x - pose.x, spot.z - pose.z) - controls.heading);
  controls.heading += clamp(off, -TURN_STEP, TURN_STEP);
  controls.speed = throttle(controls.speed, speed * clamp(1.4 - Math.abs(off), 0, 1));
}
