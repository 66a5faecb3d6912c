import { cross, expandRect, SKIN, type Spot, spotDistance } from "./geometry.ts";
import type { NavQuery, Sliced } from "./nav-query.ts";

/** A point of a route. `room` is the metres by which a hull may stray there and touch nothing. */
export type Corner = Spot & { room: number };

/** The most passes over a path, and raycasts to cut one bend. Paths settle long before either. */
const MOST_PASSES = 8;
const MOST_RAYCASTS = 24;
/** Metres by which a corner is moved away from its obstacle: the first of these that there is room for. */
const BERTHS = [2.5, 1.2, 0.6, 0.25];

/** The corners that a string from `from` to `to` catches on once it is let go at `bend`, or undefined to keep it. */
function cutBend(query: NavQuery, from: Spot, bend: Spot, to: Spot): Spot[] | undefined {
  const side = Math.sign(cross(from, to, bend));
  const isInside = (spot: Spot): boolean =>
    side * cross(from, bend, spot) <= SKIN * spotDistance(from, bend) &&
    side * cross(bend, to, spot) <= SKIN * spotDistance(bend, to);
  const corners: Spot[] = [];
  let [here, aim] = [from, to];
  let saved = spotDistance(from, bend) + spotDistance(bend, to);
  for (let cast = 0; cast < MOST_RAYCASTS; cast++) {
    const hit = query.raycast(here, aim);
    if (hit) {
      // Swing the aim towards the bend, until it clears what it hit.
      const { minX, maxX, minZ, maxZ } = expandRect(hit, SKIN);
      const before = aim;
      for (const x of [minX, maxX]) {
        for (const z of [minZ, maxZ]) if (side * cross(here, aim, { x, z }) > 0 && isInside({ x, z })) aim = { x, z };
      }
      if (aim === before) return undefined;
      continue;
    }
    saved -= spotDistance(here, aim);
    if (aim === to) return corners.length === 0 || saved > SKIN ? corners : undefined;
    corners.push(aim);
    [here, aim] = [aim, to];
  }
  return undefined;
}

/** Pulls a path taut, so that it bends only at the corners of blocked ground. Its ends stay. */
export function* pullTaut(query: NavQuery, slack: Spot[]): Sliced<Spot[]> {
  let path = slack;
  for (let pass = 0, changed = true; changed && pass < MOST_PASSES; pass++) {
    changed = false;
    const pulled = [path[0]];
    for (let at = 1; at < path.length - 1; at++) {
      const corners = cutBend(query, pulled[pulled.length - 1], path[at], path[at + 1]);
      pulled.push(...(corners ?? [path[at]]));
      if (corners) changed = true;
      if (query.shouldYield()) yield;
    }
    path = [...pulled, path[path.length - 1]];
  }
  return path;
}

/**
 * Moves each bend of a taut path outwards, since a hull needs more room to turn than to pass. It takes at most half of
 * the room that there is, so the route runs near the middle of a narrow gap.
 */
export function* widenBends(query: NavQuery, taut: Spot[]): Sliced<Corner[]> {
  const route = taut.map(({ x, z }) => ({ x, z, room: 0 }));
  for (let at = 1; at < route.length - 1; at++) {
    const [before, bend, after] = [taut[at - 1], taut[at], taut[at + 1]];
    const corner = route[at];
    corner.room = Infinity;
    for (const axis of ["x", "z"] as const) {
      const outwards = Math.sign(
        (bend[axis] - before[axis]) * spotDistance(bend, after) +
          (bend[axis] - after[axis]) * spotDistance(bend, before),
      );
      const fits = (metres: number): boolean => {
        const moved = { x: corner.x, z: corner.z };
        moved[axis] += outwards * metres;
        return query.isClear(corner, moved) && query.isClear(moved, route[at - 1]) && query.isClear(moved, after);
      };
      const berth = BERTHS.find((metres) => fits(2 * metres) && fits(metres)) ?? 0;
      corner[axis] += outwards * berth;
      corner.room = Math.min(corner.room, berth);
    }
    if (query.shouldYield()) yield;
  }
  return route;
}
