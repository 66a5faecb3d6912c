// What the bot makes of the ground that the screen shows: where it can drive, and what a flat shot would run into.
import { entryIntoBox } from "../../../math/box.ts";
import { toDegrees, wrapAngle } from "../../../math/scalar.ts";
import { subtract, vec3 } from "../../../math/vec3.ts";
import { isInWater } from "../../../protocol/scene.ts";
import { contains, rectAround, touchesSegment } from "../../../sim/navigation/geometry.ts";
import { MinHeap } from "../../../sim/navigation/min-heap.ts";
import { heightAt, normalAt } from "../../../terrain/terrain.ts";

/** Metres: a cell's side, and the room that the hull's centre keeps from anything solid. */
const CELL = 4;
const CLEARANCE = 3;
/** The upward part of the normal of the steepest ground that is worth climbing. */
const STEEPEST = 0.85;
/** m/s: the player's cannon, over the ground. */
const SHELL_SPEED = 42;
/** Degrees that the bot keeps outside a casemate's arc, and metres beyond which it takes itself to be safe. */
const ARC = { margin: 8, reach: 175 };
const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z])).filter(([x, z]) => x || z);

export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const bearing = (from, to) => Math.atan2(to.x - from.x, to.z - from.z);
export const ahead = ({ x, z }, heading, metres) => ({
  x: x + Math.sin(heading) * metres,
  z: z + Math.cos(heading) * metres,
});

export class BotMap {
  /** The obstacles and sections that still stand. */
  standing = [];
  private readonly side;
  private readonly spots;
  private readonly isDrivable;
  private isOpen;
  /** For each casemate, whether it can fire on each cell. */
  private readonly arcs = new Map();
  private sectionsSeen;

  constructor(private readonly scene) {
    const { terrain, waters } = scene;
    this.side = Math.floor(terrain.size / CELL);
    const middle = (index) => (index + 0.5 - this.side / 2) * CELL;
    this.spots = Array.from({ length: this.side ** 2 }, (_, cell) => ({
      x: middle(Math.floor(cell / this.side)),
      z: middle(cell % this.side),
    }));
    this.isDrivable = this.spots.map(
      ({ x, z }) =>
        Math.max(Math.abs(x), Math.abs(z)) < terrain.size / 2 - 6 &&
        normalAt(vec3(), terrain, x, z, 2).y > STEEPEST &&
        waters.every(
          ({ center, size }) =>
            Math.abs(x - center[0]) > size[0] / 2 + CLEARANCE || Math.abs(z - center[1]) > size[1] / 2 + CLEARANCE,
        ),
    );
  }

  update({ sections }) {
    if (sections === this.sectionsSeen) return;
    this.sectionsSeen = sections;
    const standing = [
      ...this.scene.obstacles.filter(({ health }) => !health),
      ...this.scene.sections.filter((_, section) => sections[section] > 0),
    ];
    if (this.isOpen && standing.length === this.standing.length) return;
    this.standing = standing;
    this.isOpen = this.spots.map(
      ({ x, z }, cell) =>
        this.isDrivable[cell] &&
        standing.every(
          ({ center, size }) =>
            Math.abs(x - center.x) > size.x / 2 + CLEARANCE || Math.abs(z - center.z) > size.z / 2 + CLEARANCE,
        ),
    );
  }

  isFree(spot) {
    return this.isOpen[this.cellAt(spot)] ?? false;
  }

  /** The whole metres, up to `most`, from a spot along a heading to cover, water or the map's edge. */
  roomAlong(from, heading, most) {
    const { waters, terrain } = this.scene;
    const isStopped = (spot) =>
      Math.max(Math.abs(spot.x), Math.abs(spot.z)) > terrain.size / 2 ||
      isInWater(waters, spot) ||
      this.standing.some(({ center, size }) => contains(rectAround(center, size.x / 2, size.z / 2), spot));
    let metres = 0;
    while (metres < most && !isStopped(ahead(from, heading, metres))) metres++;
    return metres;
  }

  /** Whether a gun that cannot turn all the way round can fire on a spot. */
  isInArc(casemate, spot) {
    if (!this.arcs.has(casemate.tank)) {
      const [least, most] = casemate.info.yawLimits;
      const bearsOn = (spot) => {
        const yaw = toDegrees(wrapAngle(bearing(casemate, spot) - casemate.heading));
        return yaw > least - ARC.margin && yaw < most + ARC.margin && apart(casemate, spot) < ARC.reach;
      };
      const rocks = this.standing.filter(({ look }) => look === "rock");
      const isScreened = (spot) =>
        rocks.some(({ center, size }) => touchesSegment(rectAround(center, size.x / 2, size.z / 2), casemate, spot));
      this.arcs.set(
        casemate.tank,
        this.spots.map((spot) => bearsOn(spot) && !isScreened(spot)),
      );
    }
    return this.arcs.get(casemate.tank)[this.cellAt(spot)];
  }

  /** A tower that would come down on an enemy that stands still, if it were shot from a spot. */
  towerOver(enemy, spot) {
    if (Math.abs(enemy.speed) > 1) return undefined;
    return this.standing.find(({ look, health, center, size }) => {
      if (look !== "tower" || !health) return false;
      const gap = apart(center, enemy);
      return gap < size.y - 2 && apart(ahead(center, bearing(spot, center), gap), enemy) < 3.5;
    });
  }

  /** What a cannon shell would meet on its way: "ground", a box, or nothing. A solid box is named before one that breaks. */
  inTheWay(from, to) {
    const { terrain } = this.scene;
    const range = apart(from, to);
    const [start, end] = [heightAt(terrain, from.x, from.z) + 2.4, to.y ?? heightAt(terrain, to.x, to.z) + 1];
    const rise = (9.81 * (range / SHELL_SPEED) ** 2) / 2;
    const pieces = Math.ceil(range / 8);
    const arc = Array.from({ length: pieces + 1 }, (_, index) => {
      const along = index / pieces;
      const y = start + (end - start) * along + rise * along * (1 - along);
      return vec3(from.x + (to.x - from.x) * along, y, from.z + (to.z - from.z) * along);
    });
    if (arc.some(({ x, y, z }) => y < heightAt(terrain, x, z))) return "ground";
    const struck = this.standing.filter(({ center, size }) => {
      if (apart(from, center) + apart(center, to) > range + size.x + size.z) return false;
      const half = vec3(size.x / 2 + 0.4, size.y / 2 + 0.4, size.z / 2 + 0.4);
      const local = arc.map((point) => subtract(vec3(), point, center));
      return local.some((point, index) => index > 0 && entryIntoBox(local[index - 1], point, half) >= 0);
    });
    return struck.find(({ health }) => !health) ?? struck[0];
  }

  /**
   * The way to the spot with the least sum of `costOf` it and of the drive there. `risk` multiplies the cost of a metre.
   * `costOf` is told the most that would still be the best, so that it can skip its dearer checks.
   */
  routeToBest(from, costOf, risk) {
    const { side, spots, isOpen } = this;
    const cameFrom = new Int32Array(spots.length).fill(-1);
    const open = new MinHeap<{ cell: number; priority: number; before: number }>();
    const start = this.cellAt(from);
    open.push({ cell: start, priority: 0, before: start });
    let [best, least] = [start, Infinity];
    for (let next = open.pop(); next && next.priority < least; next = open.pop()) {
      const { cell, priority, before } = next;
      if (cameFrom[cell] !== -1) continue;
      cameFrom[cell] = before;
      // One cell in five is choice enough.
      const total =
        isOpen[cell] && (cell === start || ((cell % side) + 2 * Math.floor(cell / side)) % 5 === 0)
          ? priority + costOf(spots[cell], least - priority)
          : Infinity;
      if (total < least) [best, least] = [cell, total];
      const metre = risk(spots[cell]);
      for (const [x, z] of STEPS) {
        const to = cell + x * side + z;
        // A hull that has brushed a wall starts in a closed cell, and must be let out.
        if (cameFrom[to] === -1 && (isOpen[to] || cell === start))
          open.push({ cell: to, priority: priority + metre * CELL * Math.hypot(x, z), before: cell });
      }
    }
    const route = [];
    for (let cell = best; cell !== start; cell = cameFrom[cell]) route.unshift(spots[cell]);
    return route;
  }

  private cellAt({ x, z }) {
    const [column, row] = [x, z].map((metres) => Math.floor(metres / CELL + this.side / 2));
    return row < 0 || row >= this.side ? -1 : column * this.side + row;
  }
}
