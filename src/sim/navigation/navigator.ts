import { cos, sin } from "../../math/elementary.ts";
import { findPath } from "./a-star.ts";
import { contains, expandRect, overlaps, type Rect, rectAround, type Spot, spotDistance } from "./geometry.ts";
import type { NavMesh } from "./nav-mesh.ts";
import { NavQuery, type Sliced } from "./nav-query.ts";
import type { Search, SearchQueue } from "./search-queue.ts";
import { type Corner, pullTaut, widenBends } from "./smoothing.ts";

/** The footprints of the other tanks that stand still in an area, in any order. It may give some outside it too. */
export type StandingTanks = (area: Rect) => Rect[];

/** Metres within which a mover can see that a tank has taken a spot. */
const SEES_TAKEN = 90;
/** Metres: a mover this close to free ground is treated as on it. */
const NEARLY_FREE = 1;

/** Route finding for one mover. */
export class Navigator {
  constructor(
    private readonly mesh: () => NavMesh,
    private readonly standing: StandingTanks,
    private readonly searches: SearchQueue,
    private readonly rank: number,
  ) {}

  /** Starts `findRoute`, on the budget that all movers share. */
  search(from: Spot, goal: Spot, sight: number, mostCells: number): Search<Corner[]> {
    return this.searches.start(this.findRoute(from, goal, sight, mostCells), this.rank);
  }

  /**
   * The corners of a short route, without its start. If there is no way to the goal, or none within `mostCells`, the
   * route ends as near to it as the search came. It is empty if there is nowhere to drive. It goes round the tanks
   * that stand within `sight` metres along each axis.
   */
  *findRoute(from: Spot, goal: Spot, sight: number, mostCells: number): Sliced<Corner[]> {
    const query = this.query(from, rectAround(from, sight));
    const start = query.nearestFree(from);
    if (!start) return [];
    const end = query.nearestFree(goal)?.spot ?? goal;
    const path = query.isClear(start.spot, end)
      ? [start.spot, end]
      : yield* pullTaut(query, yield* findPath(query, start, end, mostCells));
    const route = yield* widenBends(query, path);
    return spotDistance(from, start.spot) > NEARLY_FREE ? route : route.slice(1);
  }

  /** Whether the next `metres` of a route can still be driven from here. */
  isPassable(from: Spot, route: Spot[], metres: number): boolean {
    const ahead: Spot[] = [];
    const area = rectAround(from, 0);
    for (let [at, left] = [0, metres]; at < route.length && left > 0; at++) {
      const last = at > 0 ? route[at - 1] : from;
      const leg = spotDistance(last, route[at]);
      const fraction = leg > left ? left / leg : 1;
      const x = last.x + (route[at].x - last.x) * fraction;
      const z = last.z + (route[at].z - last.z) * fraction;
      ahead.push({ x, z });
      [area.minX, area.maxX] = [Math.min(area.minX, x), Math.max(area.maxX, x)];
      [area.minZ, area.maxZ] = [Math.min(area.minZ, z), Math.max(area.maxZ, z)];
      left -= leg;
    }
    const query = this.query(from, area);
    const start = query.nearestFree(from)?.spot;
    return start !== undefined && ahead.every((spot, at) => !query.raycast(ahead[at - 1] ?? start, spot));
  }

  /** The metres that can be driven straight along a heading, up to `most`, and to within a thirty-second of that. */
  roomAlong(from: Spot, heading: number, most: number): number {
    const query = this.query(from, rectAround(from, most));
    const start = query.nearestFree(from)?.spot;
    if (!start) return 0;
    const [x, z] = [sin(heading), cos(heading)];
    const isClear = (metres: number): boolean =>
      query.isClear(start, { x: start.x + x * metres, z: start.z + z * metres });
    if (isClear(most)) return most;
    let room = 0;
    for (let step = most / 2; step > most / 64; step /= 2) if (isClear(room + step)) room += step;
    return room;
  }

  /** Whether a tank could stop and turn at a spot, as far as the mover at `from` can tell. */
  isOpen(from: Spot, spot: Spot): boolean {
    const mesh = this.mesh();
    const area = rectAround(spot, mesh.turningRoom);
    if (spotDistance(from, spot) < SEES_TAKEN && this.tanksReaching(area).length > 0) return false;
    return contains(mesh.root, spot) && new NavQuery(mesh, from, []).isFree(area);
  }

  private query(from: Spot, area: Rect): NavQuery {
    return new NavQuery(this.mesh(), from, this.tanksReaching(area));
  }

  /** The standing tanks that block any of an area. */
  private tanksReaching(area: Rect): Rect[] {
    const reach = expandRect(area, this.mesh().clearance);
    // Which others are listed can depend on far-away tanks, so they are left out.
    return this.standing(reach).filter((tank) => overlaps(tank, reach));
  }
}
