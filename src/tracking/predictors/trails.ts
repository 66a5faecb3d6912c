import type { Vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Track } from "../track.ts";
import type { History } from "./history.ts";

/** Histories kept for a cell, and the cells kept. The cell that was first used longest ago makes way. */
const MOST_TRAILS = 5;
const MOST_CELLS = 8192;
/** A cell's side, in its targets' radii. */
const CELL = 6;
/** Seconds between studies of a place that has no trail to go by: at first, and at the most. Any place is studied that often. */
const STUDY_INTERVAL = { least: 1, most: 90 };
/** Cells along a side, after which their numbers repeat. */
const SIDE = 32_768;

/** `reach` is how far the history is known to go on from the cell, as a count of doublings. */
export type Trail = { history: History; reach: number };

type Cell = { trails: Trail[]; studiedAt: number; interval: number };

const NONE: Trail[] = [];

/** Which targets of one kind have gone through each place. However large the field, a place has only a few to search. */
export class Trails {
  private readonly cells = new Map<number, Cell>();

  private constructor(private readonly cellMetres: number) {}

  static ofKind({ shape }: Track, priors: Priors): Trails {
    return priors.about(Trails, () => new Trails(CELL * shape.radius || 1));
  }

  cellOf({ x, z }: Vec3): number {
    return (Math.floor(x / this.cellMetres) & (SIDE - 1)) * SIDE + (Math.floor(z / this.cellMetres) & (SIDE - 1));
  }

  /** Newest first. */
  through(place: Vec3): readonly Trail[] {
    return this.cells.get(this.cellOf(place))?.trails ?? NONE;
  }

  /** The oldest of those that reach least makes way, so that a gun's short trails do not push out a mortar's. */
  add(cell: number, trail: Trail): void {
    const known = this.open(cell);
    const trails = known.trails.filter(({ history }) => history !== trail.history);
    if (trails.length === MOST_TRAILS) {
      const least = Math.min(...trails.map(({ reach }) => reach));
      trails.splice(
        trails.findLastIndex(({ reach }) => reach === least),
        1,
      );
    }
    known.trails = [trail, ...trails];
  }

  /** Says whether a target at this place should be studied. Where trails keep failing to help, that is ever more seldom. */
  claimStudy({ position, time }: Track, isKnown: boolean): boolean {
    const cell = this.open(this.cellOf(position));
    if (time < cell.studiedAt + (isKnown ? STUDY_INTERVAL.most : cell.interval)) return false;
    cell.studiedAt = time;
    cell.interval = isKnown ? STUDY_INTERVAL.least : Math.min(1.5 * cell.interval, STUDY_INTERVAL.most);
    return true;
  }

  private open(key: number): Cell {
    const { cells } = this;
    const cell = cells.get(key) ?? { trails: NONE, studiedAt: 0, interval: STUDY_INTERVAL.least };
    cells.set(key, cell);
    if (cells.size > MOST_CELLS) cells.delete(cells.keys().next().value as number);
    return cell;
  }
}
