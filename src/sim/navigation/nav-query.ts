import {
  contains,
  distanceToRect,
  expandRect,
  nearestInside,
  overlaps,
  type Rect,
  SKIN,
  type Spot,
  touchesSegment,
} from "./geometry.ts";
import { type Blocker, createBlocker, createCell, type NavCell, type NavMesh } from "./nav-mesh.ts";

/** Cell visits: the most for one raycast or other look-up, and those in a slice of a search. */
const MOST_VISITS = 20_000;
const VISITS_PER_SLICE = 1000;

/** Work that is spread over ticks. Each `next()` does a slice. */
export type Sliced<Result> = Generator<void, Result, void>;

type Walk = { from: Spot; reaches(cell: NavCell): boolean; stopsAt(leaf: NavCell): boolean; lastVisit: number };

/** Moves a blocker's nearest side just past a spot inside it. A tank that is close to another may then still leave. */
function trim(blocker: Blocker, spot: Spot): Blocker {
  if (!contains(blocker, spot)) return blocker;
  const { x, z } = spot;
  const least = Math.min(x - blocker.minX, blocker.maxX - x, z - blocker.minZ, blocker.maxZ - z);
  if (least === x - blocker.minX) blocker.minX = x + SKIN;
  else if (least === blocker.maxX - x) blocker.maxX = x - SKIN;
  else if (least === z - blocker.minZ) blocker.minZ = z + SKIN;
  else blocker.maxZ = z - SKIN;
  return blocker;
}

/** One mover's view of the mesh at one moment, with the tanks that stand near it cut out. */
export class NavQuery {
  /** Cells visited so far. Building a cell is not counted, or it would matter which tank reached it first. */
  visits = 0;
  private sliceEnd = VISITS_PER_SLICE;
  private readonly tanks: Blocker[];
  /** For each free cell of the mesh that has been reached, a private copy that the tanks cut further. */
  private readonly overlays = new Map<NavCell, NavCell>();

  constructor(
    private readonly mesh: NavMesh,
    mover: Spot,
    standing: Rect[],
  ) {
    this.tanks = standing.map((rect) => trim(createBlocker(rect, mesh.clearance), mover));
  }

  /** Whether this slice of work is spent. If so, the next begins. */
  shouldYield(): boolean {
    if (this.visits < this.sliceEnd) return false;
    this.sliceEnd = this.visits + VISITS_PER_SLICE;
    return true;
  }

  /** The first blocked cell that a segment touches. One too long to trace gives the whole map. */
  raycast(from: Spot, to: Spot): Rect | undefined {
    return this.firstBlocked(from, (cell) => touchesSegment(cell, from, to));
  }

  isClear(from: Spot, to: Spot): boolean {
    return contains(this.mesh.root, to) && !this.raycast(from, to);
  }

  /** Whether the hull's centre could be anywhere in an area. */
  isFree(area: Rect): boolean {
    return !this.firstBlocked({ x: area.minX, z: area.minZ }, (cell) => overlaps(cell, area));
  }

  /** The nearest place where the hull fits, and its cell. */
  nearestFree(spot: Spot): { spot: Spot; cell: NavCell } | undefined {
    let nearest: NavCell | undefined;
    let least = Infinity;
    this.traverse(
      spot,
      (cell) => distanceToRect(cell, spot) < least,
      (cell) => {
        if (cell.kind === "free") [nearest, least] = [cell, distanceToRect(cell, spot)];
        return least === 0;
      },
    );
    return nearest && { spot: nearestInside(nearest, spot), cell: nearest };
  }

  /** The free cells that touch a cell, and the cell itself. */
  neighbours(cell: NavCell): NavCell[] {
    const around = expandRect(cell, 1e-9);
    const found: NavCell[] = [];
    this.traverse(
      { x: cell.minX, z: cell.minZ },
      (other) => overlaps(other, around),
      (other) => {
        if (other.kind === "free") found.push(other);
        return false;
      },
    );
    return found;
  }

  private firstBlocked(from: Spot, reaches: (cell: NavCell) => boolean): NavCell | undefined {
    return this.traverse(from, reaches, ({ kind }) => kind === "blocked");
  }

  /**
   * Walks the leaves that `reaches` accepts, the nearer half of each split first, and gives the one that `stopsAt`.
   * If the visits run out, it gives the root.
   */
  private traverse(
    from: Spot,
    reaches: (cell: NavCell) => boolean,
    stopsAt: (leaf: NavCell) => boolean,
  ): NavCell | undefined {
    return this.visit(this.mesh.root, false, { from, reaches, stopsAt, lastVisit: this.visits + MOST_VISITS });
  }

  private visit(cell: NavCell, isOverlay: boolean, walk: Walk): NavCell | undefined {
    if (++this.visits > walk.lastVisit) return this.mesh.root;
    if (!walk.reaches(cell)) return undefined;
    if (cell.kind === "unresolved") this.mesh.resolve(cell);
    const { lower, upper } = cell;
    if (lower && upper) {
      const lowerFirst = cell.kind === "splitX" ? walk.from.x < upper.minX : walk.from.z < upper.minZ;
      return (
        this.visit(lowerFirst ? lower : upper, isOverlay, walk) ??
        this.visit(lowerFirst ? upper : lower, isOverlay, walk)
      );
    }
    if (cell.kind === "free" && !isOverlay && this.tanks.length > 0)
      return this.visit(this.overlayOf(cell), true, walk);
    return walk.stopsAt(cell) ? cell : undefined;
  }

  private overlayOf(cell: NavCell): NavCell {
    let overlay = this.overlays.get(cell);
    if (!overlay) {
      overlay = createCell(cell, this.tanks);
      this.overlays.set(cell, overlay);
    }
    return overlay;
  }
}
