import type { Vec3 } from "../../math/vec3.ts";
import type { History } from "./history.ts";

/** Histories kept for a cell, and the cells kept. The cell that was first used longest ago makes way. */
const MOST_TRAILS = 5;
const MOST_CELLS = 8192;
/** Cells along a side, after which their numbers repeat. */
const SIDE = 32_768;

/** `reach` is how far the history is known to go on from the cell, as a count of doublings. */
export type Trail = { history: History; reach: number };

const NONE: Trail[] = [];

/** Which targets of one kind have gone through each place. However large the field, a place has only a few to search. */
export class Trails {
  private readonly cells = new Map<number, Trail[]>();

  constructor(private readonly cellMetres: number) {}

  cellOf({ x, z }: Vec3): number {
    return (Math.floor(x / this.cellMetres) & (SIDE - 1)) * SIDE + (Math.floor(z / this.cellMetres) & (SIDE - 1));
  }

  /** Newest first. */
  through(place: Vec3): readonly Trail[] {
    return this.cells.get(this.cellOf(place)) ?? NONE;
  }

  /** The oldest of those that reach least makes way, so that a gun's short trails do not push out a mortar's. */
  add(cell: number, trail: Trail): void {
    const { cells } = this;
    const trails = (cells.get(cell) ?? NONE).filter(({ history }) => history !== trail.history);
    if (trails.length === MOST_TRAILS) {
      const least = Math.min(...trails.map(({ reach }) => reach));
      trails.splice(
        trails.findLastIndex(({ reach }) => reach === least),
        1,
      );
    }
    cells.set(cell, [trail, ...trails]);
    if (cells.size > MOST_CELLS) cells.delete(cells.keys().next().value as number);
  }
}
