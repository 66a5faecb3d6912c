import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createRandom } from "../../math/random.ts";
import { sampleTerrain } from "../../terrain/terrain.ts";
import { expandRect, rectAround, spotDistance, touchesSegment } from "./geometry.ts";
import { NavMesh } from "./nav-mesh.ts";
import { NavQuery } from "./nav-query.ts";
import { Navigation } from "./navigation.ts";

const HULL = { x: 3.4, y: 2, z: 6 };
/** Metres: half of the hull's width, and its margin. */
const CLEARANCE = 2;

const flat = (size = 1000) => sampleTerrain(size, 1, () => 0);
const box = (x, z, width, depth, y = 2, height = 4) => ({
  center: { x, y, z },
  size: { x: width, y: height, z: depth },
});
const navigatorAmong = (obstacles, terrain = flat(), tanks = [], hull = HULL) =>
  new Navigation(terrain, obstacles).createNavigator(hull, () => tanks);
const blockedBy = ({ center, size }) => expandRect(rectAround(center, size.x / 2, size.z / 2), CLEARANCE);
const pen = (x, z, half) =>
  [-half, half].flatMap((side) => [box(x + side, z, 1, 2 * half), box(x, z + side, 2 * half, 1)]);

function scatter(seed, count, half, largest) {
  const { between } = createRandom(seed);
  return Array.from({ length: count }, () =>
    box(between(-half, half), between(-half, half), between(1, largest), between(1, largest)),
  );
}

/** Runs a search to its end. */
function plan(navigator, from, to, mostCells = 20_000) {
  const search = navigator.findRoute(from, to, 90, mostCells);
  for (let ticks = 1; ; ticks++) {
    const { done, value: route } = search.next();
    if (!done) continue;
    const legs = route.map((corner, at) => [route[at - 1] ?? from, corner]);
    const length = legs.reduce((sum, [a, b]) => sum + spotDistance(a, b), 0);
    return { route, legs, length, ticks, shortBy: spotDistance(route.at(-1) ?? from, to) };
  }
}

/** The true shortest length, by Dijkstra's search over every corner. */
function shortest(from, to, rects) {
  const corners = rects
    .map((rect) => expandRect(rect, 0.02))
    .flatMap(({ minX, maxX, minZ, maxZ }) => [minX, maxX].flatMap((x) => [minZ, maxZ].map((z) => ({ x, z }))));
  const open = [to, ...corners].map((spot) => ({ spot, cost: Infinity }));
  let here = { spot: from, cost: 0 };
  while (here.spot !== to && here.cost < Infinity) {
    for (const node of open) {
      const cost = here.cost + spotDistance(here.spot, node.spot);
      if (cost < node.cost && !rects.some((rect) => touchesSegment(rect, here.spot, node.spot))) node.cost = cost;
    }
    here = open.sort((a, b) => (a.cost < b.cost ? -1 : a.cost > b.cost ? 1 : 0)).shift();
  }
  return here.cost;
}

const WEST = { x: -100, z: 0 };
const EAST = { x: 100, z: 0 };

test("among random boxes, a route touches none, is found if there is one, and is nearly the shortest", () => {
  const ratios = [];
  fc.assert(
    fc.property(fc.noBias(fc.integer()), fc.boolean(), (seed, aligned) => {
      // Boxes on whole metres share edges and corners, which is where rounding would show.
      const snap = ({ center, size }) => box(...[center.x, center.z, size.x, size.z].map((n) => 2 * Math.ceil(n / 2)));
      const obstacles = scatter(seed, 40, 80, 30).map((each) => (aligned ? snap(each) : each));
      const rects = obstacles.map(blockedBy);
      const { legs, length, shortBy } = plan(navigatorAmong(obstacles), WEST, EAST);
      expect(legs.filter(([a, b]) => rects.some((rect) => touchesSegment(rect, a, b)))).toEqual([]);
      expect(shortBy).toBeLessThan(0.02);
      ratios.push(length / shortest(WEST, EAST, rects));
    }),
    { seed: 1, numRuns: 120 },
  );
  expect(Math.max(...ratios)).toBeLessThan(1.2);
  expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.05);
});

test("a route depends on neither the order of obstacles and tanks, nor far tanks, nor earlier searches", () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const obstacles = scatter(seed, 60, 80, 15);
      const tanks = scatter(seed + 1, 30, 90, 1).map(({ center }) => rectAround(center, 1.7, 3));
      const far = rectAround({ x: 50, z: 0 }, 3);
      const used = navigatorAmong(obstacles.toReversed(), flat(), [far, ...tanks.toReversed()]);
      plan(used, { x: 0, z: 100 }, { x: 0, z: -100 });
      expect(plan(used, WEST, EAST)).toEqual(plan(navigatorAmong(obstacles, flat(), tanks), WEST, EAST));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a route is straight in the open, and has two corners round a wall", () => {
  expect(plan(navigatorAmong([]), WEST, EAST).route).toMatchObject([EAST]);
  const corner = (x) => ({ x: expect.closeTo(x, 1), z: expect.closeTo(-24.5, 1) });
  expect(plan(navigatorAmong([box(0, 10, 4, 60)]), WEST, EAST).route).toMatchObject([corner(-6.5), corner(6.5), EAST]);
});

test.each([
  [300, 4.2, 3.4, true],
  [50_000, 4.2, 3.4, true],
  [50_000, 3.6, 3.4, false],
  [300, 3.6, 2, true],
])("across a map of %i m, a gap of %d m lets through a hull %d m wide: %s", (size, gap, width, fits) => {
  const walls = [-1, 1].map((side) => box(0, 0.3 * size + (side * (size + gap)) / 2, 2, size));
  const navigator = navigatorAmong(walls, flat(size), [], { ...HULL, x: width });
  expect(plan(navigator, WEST, EAST).shortBy).toBeCloseTo(fits ? 0 : 103, 1);
});

describe("height", () => {
  /** A ridge along x = 0, 30 m high. */
  const ridge = sampleTerrain(400, 160, (x) => Math.max(0, 30 - 0.4 * Math.abs(x)));

  test.each([
    ["a beam 30 m overhead", flat(), box(0, 0, 4, 140, 30), false],
    ["a beam at the turret's height", flat(), box(0, 0, 4, 140, 4.5), true],
    ["a buried box", flat(), box(0, 0, 4, 140, -2), false],
    ["a box inside a hill", ridge, box(0, 0, 4, 140), false],
    ["a box on top of that hill", ridge, box(0, 0, 4, 140, 31), true],
  ])("%s", (_, terrain, obstacle, blocks) => {
    const { length, shortBy } = plan(navigatorAmong([obstacle], terrain), WEST, EAST);
    if (blocks) expect(length).toBeGreaterThan(200.01);
    else expect(length).toBeLessThanOrEqual(200.01);
    expect(shortBy).toBe(0);
  });

  test("a long level beam blocks only where the hillside meets it", () => {
    const navigator = navigatorAmong([box(0, 0, 400, 4, 15, 2)], ridge);
    const isStraight = (x) => plan(navigator, { x, z: -50 }, { x, z: 50 }).route.length === 1;
    expect([0, 20, 40, 60, 100].filter(isStraight)).toEqual([0, 20, 60, 100]);
  });
});

test("a route to a goal in a pen, or out of one, ends at the fence", () => {
  expect(plan(navigatorAmong(pen(100, 0, 20)), WEST, EAST).shortBy).toBeCloseTo(22.5, 1);
  expect(plan(navigatorAmong(pen(-100, 0, 20)), WEST, EAST).shortBy).toBeCloseTo(182.5, 1);
});

test("a route is empty on a map that is all obstacle, and leaves one that it starts in", () => {
  expect(plan(navigatorAmong([box(0, 0, 50_000, 50_000)]), WEST, EAST).route).toEqual([]);
  expect(plan(navigatorAmong([box(-100, 0, 20, 20)]), WEST, EAST).shortBy).toBe(0);
});

test("a tank that stands hard against another drives round it, not through it", () => {
  const other = rectAround({ x: -96.5, z: 0 }, 1.7, 3);
  const { legs, shortBy } = plan(navigatorAmong([], flat(), [other]), WEST, EAST);
  expect(legs.filter(([a, b]) => touchesSegment(expandRect(other, 1.7), a, b))).toEqual([]);
  expect(shortBy).toBe(0);
});

test("an added obstacle blocks a route, and a removed one frees it", () => {
  const navigation = new Navigation(flat(), []);
  const navigator = navigation.createNavigator(HULL, () => []);
  const { route } = plan(navigator, WEST, EAST);
  navigation.setObstacles([box(0, 0, 5, 5)]);
  expect([50, 150].map((metres) => navigator.isPassable(WEST, route, metres))).toEqual([true, false]);
  navigation.setObstacles([]);
  expect(navigator.isPassable(WEST, route, 150)).toBe(true);
});

describe("work", () => {
  const lattice = Array.from({ length: 998 }, (_, n) => 40 * (n - 499) + 20).flatMap((at) => [
    box(at, 0, 1, 50_000),
    box(0, at, 50_000, 1),
  ]);

  test.each([
    ["scattered boxes", [...scatter(1, 1996, 900, 10), ...pen(100, 0, 20)], 2000],
    ["walls right across the map", lattice, 50_000],
  ])("with no way through 2,000 %s, each tick's is bounded", (_, obstacles, size) => {
    const shouldYield = vi.spyOn(NavQuery.prototype, "shouldYield");
    const navigation = new Navigation(flat(size), obstacles);
    const search = navigation.createNavigator(HULL, () => []).search(WEST, EAST, 90, 20_000);
    const visits = [0];
    const soFar = () => shouldYield.mock.contexts[0]?.visits ?? 0;
    for (visits.push(soFar()); !search.result; visits.push(soFar())) navigation.searches.work();
    shouldYield.mockRestore();
    expect(Math.max(...visits.slice(1).map((total, tick) => total - visits[tick]))).toBeLessThan(6000);
    expect(visits.length).toBeLessThan(240);
  });

  test("a short route builds little of a mesh of a million cells", () => {
    const resolve = vi.spyOn(NavMesh.prototype, "resolve");
    plan(navigatorAmong(lattice, flat(50_000)), WEST, EAST);
    const cells = resolve.mock.calls.length;
    resolve.mockRestore();
    expect(cells).toBeLessThan(500);
  });

  test("a search that runs out of cells still leads towards the goal", () => {
    const { shortBy } = plan(navigatorAmong(scatter(2, 300, 90, 4)), WEST, EAST, 20);
    expect(shortBy).toBeGreaterThan(0);
    expect(shortBy).toBeLessThan(170);
  });
});
