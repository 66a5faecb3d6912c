import { describe, expect, test, vi } from "vitest";
import { createRandom } from "../../math/random.ts";
import { Navigator } from "../navigation/navigator.ts";
import { placeOf, play, target } from "../testing/play.ts";

const wall = (x, z, width, depth, y = 2) => ({ center: [x, y, z], size: [width, 4, depth], grounded: true });
const pen = (x, z, half) =>
  [-half, half].flatMap((side) => [wall(x + side, z, 1, 2 * half), wall(x, z + side, 2 * half, 1)]);
const distance = ({ x, z }, [toX, toZ]) => Math.hypot(x - toX, z - toZ);

/** Drives a convoy from the origin. Gives its place after each tick, and how many routes it planned. */
async function drive(waypoints, speed, duration, world = {}, others = []) {
  const findRoute = vi.spyOn(Navigator.prototype, "findRoute");
  const places = [];
  const { sim } = await play(
    { duration, world, tanks: [target([0, 0], { kind: "convoy", waypoints, speed }), ...others] },
    (sim) => places.push(placeOf(sim, 0)),
  );
  const searches = findRoute.mock.calls.length;
  findRoute.mockRestore();
  const shortBy = distance(places.at(-1), waypoints.at(-1));
  return { places, searches, shortBy, arrived: sim.drivers[0].hasArrived() };
}

describe("a convoy", () => {
  test.each([
    [6, 100],
    [20, 300],
    [40, 450],
    [40, 30],
    [200, 450],
  ])("at %i m/s stops on a waypoint %i m away, with one search", async (speed, metres) => {
    const { places, shortBy, arrived, searches } = await drive([[metres, 0]], speed, 22);
    expect(Math.max(...places.map(({ x }) => x))).toBeLessThan(metres + 0.5);
    expect(shortBy).toBeLessThan(0.5);
    expect({ arrived, searches }).toEqual({ arrived: true, searches: 1 });
  });

  test.each([6, 20, 40])("at %i m/s turns into close waypoints without orbiting them", async (speed) => {
    const waypoints = [
      [150, 0],
      [150, 8],
      [142, 4],
      [142, 4],
      [160, -6],
      [100, -6],
    ];
    const { places, shortBy, arrived } = await drive(waypoints, speed, 60);
    const driven = places.slice(1).reduce((sum, { x, z }, tick) => sum + distance(places[tick], [x, z]), 0);
    for (const waypoint of waypoints)
      expect(Math.min(...places.map((place) => distance(place, waypoint)))).toBeLessThan(3);
    expect(driven).toBeLessThan(255);
    expect(shortBy).toBeLessThan(1);
    expect(arrived).toBe(true);
  });

  test.each([
    [4.4, 6],
    [5, 20],
    [7, 40],
  ])("drives through a gap of %d m, off to one side, at %i m/s", async (gap, speed) => {
    const obstacles = [-1, 1].map((side) => wall(60, 40 + side * (500 + gap / 2), 6, 1000));
    expect(await drive([[120, 0]], speed, 45, { obstacles })).toMatchObject({ arrived: true });
  });

  test("passes under a beam and over a buried box", async () => {
    const { places } = await drive([[90, 0]], 10, 12, {
      obstacles: [wall(30, 0, 4, 140, 30), wall(60, 0, 4, 140, -3)],
    });
    expect(places.at(-1).x).toBeGreaterThan(89);
    expect(places.filter(({ z }) => Math.abs(z) > 0.1)).toEqual([]);
  });

  test("at 40 m/s sees a parked tank in time", async () => {
    const { places, arrived } = await drive([[480, 0]], 40, 25, {}, [target([300, 0])]);
    expect(Math.min(...places.map((place) => distance(place, [300, 0])))).toBeGreaterThan(4.7);
    expect(arrived).toBe(true);
  });

  test.each([
    [1, 6, "flat"],
    [2, 20, "flat"],
    [3, 40, "flat"],
    [4, 10, "hills"],
  ])("crosses village %i at %i m/s on %s ground, seldom replanning", async (seed, speed, kind) => {
    const { between } = createRandom(seed);
    const obstacles = Array.from({ length: 150 }, () =>
      wall(between(20, 200), between(-150, 150), between(2, 14), between(2, 14)),
    );
    const { arrived, searches } = await drive([[220, 0]], speed, 70, { obstacles, terrain: { kind } });
    expect(arrived).toBe(true);
    expect(searches).toBeLessThan(6);
  });

  test("waits at the fence of a goal that it cannot reach, has not arrived, and asks less and less often", async () => {
    const { shortBy, arrived, searches } = await drive([[100, 0]], 10, 60, { obstacles: pen(100, 0, 20) });
    expect(shortBy).toBeGreaterThan(22);
    expect(shortBy).toBeLessThan(25);
    expect(arrived).toBe(false);
    expect(searches).toBeLessThan(10);
  });

  test("skips waypoints deep in a building or off the map, and arrives beside a tank parked on its last", async () => {
    const world = { obstacles: [wall(60, 0, 50, 50)], terrain: { size: 300 } };
    const { shortBy, arrived } = await drive(
      [
        [60, 0],
        [60, 400],
        [0, 100],
      ],
      15,
      50,
      world,
      [target([0, 100])],
    );
    expect(shortBy).toBeGreaterThan(4);
    expect(shortBy).toBeLessThan(16);
    expect(arrived).toBe(true);
  });
});

test("skirmishers 10 m apart spread their searches over ticks, and leave the crowd", async () => {
  const findRoute = vi.spyOn(Navigator.prototype, "findRoute");
  const starts = Array.from({ length: 200 }, (_, n) => [10 * (n % 20) - 95, 10 * Math.floor(n / 20)]);
  const tanks = [
    ...starts.map((at) => target(at, { kind: "skirmisher" })),
    target([0, -150], undefined, { team: "blue" }),
  ];
  let [before, most] = [0, 0];
  const { sim } = await play({ duration: 15, tanks }, () => {
    most = Math.max(most, findRoute.mock.calls.length - before);
    before = findRoute.mock.calls.length;
  });
  findRoute.mockRestore();
  expect(most).toBeLessThan(20);
  expect(starts.filter((at, tank) => distance(placeOf(sim, tank), at) > 15).length).toBeGreaterThan(180);
});
