import { length, type Vec3 } from "../../math/vec3.ts";
import type { Box } from "../../protocol/scene.ts";
import type { Terrain } from "../../terrain/terrain.ts";
import { covers, expandRect, overlaps, type Rect, rectAround } from "./geometry.ts";
import { groundRange, type Range } from "./ground-range.ts";

/** Where a hull's centre may not go. With `ground`, that holds only where the ground's height is in that range. */
export type Blocker = Rect & { ground: Range | undefined };

/** A node of the mesh's k-d tree. The free leaves are the mesh's polygons. */
export type NavCell = Rect & {
  kind: "unresolved" | "free" | "blocked" | "splitX" | "splitZ";
  /** Those that reach into it, until it is resolved. */
  blockers: Blocker[];
  /** The halves of a split cell, by their coordinate. */
  lower: NavCell | undefined;
  upper: NavCell | undefined;
};

/** Metres that a hull keeps free at each side and, for its turret, above it. */
const SIDE_MARGIN = 0.3;
const HEADROOM = 1;
/** Metres that it wants free beyond its nose where it turns. */
const TURNING_MARGIN = 0.9;
/** Metres that a box may stand out of the ground and still count as buried. */
const STEP_HEIGHT = 0.05;
/** Metres along a side: a box up to this size blocks as a whole if any part of it does. */
const SMALL_BOX = 16;
/** How finely the line where a large box enters the ground is traced: in metres, or in parts of a large map's side. */
const FINEST_METRES = 3;
const FINEST_PARTS = 2048;

const NONE: Blocker[] = [];

/** A cell that has yet to be resolved, with those of `blockers` that reach into it. */
export function createCell({ minX, maxX, minZ, maxZ }: Rect, blockers: Blocker[]): NavCell {
  const cell: NavCell = { minX, maxX, minZ, maxZ, kind: "unresolved", blockers, lower: undefined, upper: undefined };
  cell.blockers = blockers.filter((blocker) => overlaps(blocker, cell));
  return cell;
}

export function createBlocker({ minX, maxX, minZ, maxZ }: Rect, margin: number, ground?: Range): Blocker {
  return { minX: minX - margin, maxX: maxX + margin, minZ: minZ - margin, maxZ: maxZ + margin, ground };
}

/** Drops a blocker that cannot apply on this ground, and makes one unconditional that applies on all of it. */
function onGround(blocker: Blocker, { low, high }: Range): Blocker | undefined {
  const { ground } = blocker;
  if (!ground) return blocker;
  if (high <= ground.low || low >= ground.high) return undefined;
  return low > ground.low && high < ground.high ? createBlocker(blocker, 0) : blocker;
}

/**
 * A navigation mesh of rectangles for one size of hull. Cells are cut along the obstacles' own edges, so a gap is exact
 * on a map of any size. They are cut only when a query first reaches them, and the same way whichever query that is.
 */
export class NavMesh {
  readonly root: NavCell;
  /** Metres that the hull's centre keeps from anything solid. */
  readonly clearance: number;
  /** Metres that a spot must have free beyond that, for the hull to stop and turn there. */
  readonly turningRoom: number;
  private readonly finest: number;

  constructor(
    private readonly terrain: Terrain,
    obstacles: readonly Box[],
    hull: Vec3,
  ) {
    this.clearance = hull.x / 2 + SIDE_MARGIN;
    this.turningRoom = hull.z / 2 + TURNING_MARGIN;
    this.finest = Math.max(FINEST_METRES, terrain.size / FINEST_PARTS);
    const blockers = obstacles.flatMap(({ center, size }) => {
      const base = rectAround(center, size.x / 2, size.z / 2);
      const ground = { low: center.y - size.y / 2 - hull.y - HEADROOM, high: center.y + size.y / 2 - STEP_HEIGHT };
      const blocker = onGround(createBlocker(base, this.clearance, ground), groundRange(terrain, base));
      if (!blocker) return [];
      return Math.max(size.x, size.z) <= SMALL_BOX ? createBlocker(blocker, 0) : blocker;
    });
    this.root = createCell(rectAround({ x: 0, z: 0 }, Math.max(1, (terrain.size - length(hull)) / 2)), blockers);
  }

  /** Makes an unresolved cell a leaf, or splits it in two. */
  resolve(cell: NavCell): void {
    let { blockers } = cell;
    cell.blockers = NONE;
    if (blockers.some(({ ground }) => ground)) {
      const range = groundRange(this.terrain, expandRect(cell, this.clearance));
      blockers = blockers.map((blocker) => onGround(blocker, range)).filter((blocker) => blocker !== undefined);
    }
    const [width, depth] = [cell.maxX - cell.minX, cell.maxZ - cell.minZ];
    const isFinest = Math.max(width, depth) <= this.finest;
    if (blockers.length === 0) cell.kind = "free";
    else if (blockers.some((blocker) => (isFinest || !blocker.ground) && covers(blocker, cell))) cell.kind = "blocked";
    else if (!splitAtEdge(cell, blockers)) {
      // What is left covers the cell, but only part of the ground here is at its height.
      if (width > depth) split(cell, "splitX", cell.minX + width / 2, blockers);
      else split(cell, "splitZ", cell.minZ + depth / 2, blockers);
    }
  }
}

/** Splits along the blockers' edge that lies deepest in the cell, which keeps the tree shallow. Says if there is one. */
function splitAtEdge(cell: NavCell, blockers: Blocker[]): boolean {
  let x = cell.minX;
  let z = cell.minZ;
  for (const { minX, maxX, minZ, maxZ } of blockers) {
    x = deeper(deeper(x, minX, cell.minX, cell.maxX), maxX, cell.minX, cell.maxX);
    z = deeper(deeper(z, minZ, cell.minZ, cell.maxZ), maxZ, cell.minZ, cell.maxZ);
  }
  const depthX = Math.min(x - cell.minX, cell.maxX - x);
  const depthZ = Math.min(z - cell.minZ, cell.maxZ - z);
  if (depthX === 0 && depthZ === 0) return false;
  if (depthX >= depthZ) split(cell, "splitX", x, blockers);
  else split(cell, "splitZ", z, blockers);
  return true;
}

/** Whichever of two values is further inside an interval. A tie goes to the lower, so their order does not matter. */
function deeper(a: number, b: number, min: number, max: number): number {
  const depthA = Math.min(a - min, max - a);
  const depthB = Math.min(b - min, max - b);
  return depthA === depthB ? Math.min(a, b) : depthA > depthB ? a : b;
}

function split(cell: NavCell, kind: "splitX" | "splitZ", at: number, blockers: Blocker[]): void {
  const { minX, maxX, minZ, maxZ } = cell;
  const alongX = kind === "splitX";
  cell.kind = kind;
  cell.lower = createCell({ minX, maxX: alongX ? at : maxX, minZ, maxZ: alongX ? maxZ : at }, blockers);
  cell.upper = createCell({ minX: alongX ? at : minX, maxX, minZ: alongX ? minZ : at, maxZ }, blockers);
}
