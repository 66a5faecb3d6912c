// @module-tag slow
import { describe, expect, test } from "vitest";
import { quat, rotate } from "../math/quat.ts";
import { distance, vec3 } from "../math/vec3.ts";
import { describeScene } from "./frames.ts";
import { rotationOf } from "./state/motion.ts";
import { healthOf, placeOf, play, shooter, target } from "./testing/play.ts";

const DRONE = { flying: true, size: [2, 0.6, 2] };
const drone = (position, driver?, more = {}) => target(position, driver, { ...DRONE, ...more });
const upOf = (sim, tank) => rotate(vec3(), rotationOf(sim.state.units, tank, quat()), vec3(0, 1, 0));

async function flown(scenario, tank = 0) {
  const path = [];
  const run = await play(scenario, (sim) => path.push(placeOf(sim, tank)));
  return { ...run, path, nearest: (point) => Math.min(...path.map((place) => distance(place, vec3(...point)))) };
}

const SQUARE = [
  [100, 20, 60],
  [180, 50, 60],
  [180, 35, -60],
  [100, 20, -60],
];

describe("a flyer", () => {
  test("with no driver hovers where it is put", async () => {
    const { path } = await flown({ duration: 3, tanks: [drone([10, 25, -5])] });
    expect(path.at(-1)).toEqual(vec3(10, 25, -5));
  });

  test.each([8, 25, 60])("patrols through its waypoints at %i m/s", async (speed) => {
    const tanks = [drone(SQUARE[3], { kind: "patrol", waypoints: SQUARE, speed })];
    const { nearest, path, sim } = await flown({ duration: 60, tanks });
    for (const waypoint of SQUARE) expect(nearest(waypoint)).toBeLessThan(speed > 30 ? 12 : 2.5);
    expect(Math.max(...path.slice(1).map((place, tick) => 60 * distance(place, path[tick])))).toBeLessThan(speed + 0.1);
    expect(describeScene(sim).tanks[0]).toMatchObject({ flying: true, routeHeights: [20, 50, 35, 20, 20] });
  });

  test("rises straight up, and hovers for its pause", async () => {
    const waypoints = [
      [0, 40, 0],
      [0, 10, 0],
    ];
    const { path } = await flown({ duration: 12, tanks: [drone([0, 10, 0], { kind: "patrol", waypoints, pause: 3 })] });
    expect(path.filter(({ y }) => y > 39.99).length / 60).toBeCloseTo(3, 0);
  });

  test("in a convoy stops at its last waypoint", async () => {
    const driver = { kind: "convoy", waypoints: SQUARE, speed: 20 };
    const { path, sim } = await flown({ duration: 30, tanks: [drone([0, 10, 0], driver)] });
    expect(distance(path.at(-1), vec3(...SQUARE[3]))).toBeLessThan(0.05);
    expect(sim.drivers[0].hasArrived()).toBe(true);
  });

  test.each(["circle", "eight", "slalom", "stop-go", "wanderer", "dodger", "orbiter", "surfer", "skirmisher"])(
    "with a %s driver moves, and holds its height",
    async (kind) => {
      const { path } = await flown({ duration: 12, tanks: [drone([150, 30, 0], { kind }), shooter()] });
      expect(Math.max(...path.map((place) => distance(place, path[0])))).toBeGreaterThan(20);
      expect(Math.max(...path.map(({ y }) => Math.abs(y - 30)))).toBeLessThan(0.5);
    },
  );

  test("banks into a turn by the angle that balances it", async () => {
    const { sim, path } = await flown({ duration: 5, tanks: [drone([0, 30, 0], { kind: "circle", speed: 12 })] });
    const { x, z } = path.at(-1);
    const up = upOf(sim, 0);
    const inward = (up.x * (30 - x) - up.z * z) / 30;
    expect(inward / up.y).toBeCloseTo((12 * 12) / 30 / 9.81, 1);
  });

  test("climbs over hills and towers that are in its way", async () => {
    const world = {
      terrain: { kind: "hills", height: 0, ridges: [{ from: [-100, -60], to: [100, -60], height: 30 }] },
      obstacles: [{ center: [0, 15, 80], size: [10, 30, 1] }],
    };
    const driver = { kind: "convoy", waypoints: [[0, 5, 200]], speed: 15 };
    const { path, sim } = await flown({ duration: 32, world, tanks: [drone([0, 5, -200], driver)] });
    for (const { x, y, z } of path) expect(y - sim.physics.scenery.groundAt(x, z)).toBeGreaterThan(0.3);
    expect(distance(path.at(-1), vec3(0, 5, 200))).toBeLessThan(0.5);
  });

  test.each([
    ["the ground", [], 0],
    ["a roof", [{ center: [100, 4, 0], size: [60, 8, 60] }], 8],
  ])("that is wrecked falls, and lies on %s", async (_, obstacles, top) => {
    const tanks = [drone([100, 60, 0], undefined, { invulnerable: false, health: 1 }), shooter()];
    const { path, wrecks } = await flown({ duration: 15, world: { obstacles }, tanks });
    expect(wrecks).toHaveLength(1);
    expect(Math.min(...path.map(({ y }) => y))).toBeGreaterThan(top - 0.2);
    expect(path.at(-1).y).toBeLessThan(top + 1.1);
    expect(distance(path.at(-1), path.at(-30))).toBeLessThan(0.05);
  });

  test.each([
    ["straight below", [0, 0], {}],
    ["far off", [120, 40], {}],
    ["above it", [20, 80, 0], DRONE],
  ])("with a gun hits what is %s", async (_, position, body) => {
    const gunship = shooter(
      { solver: "exact", speed: 90 },
      { ...DRONE, position: [0, 40, 0], driver: { kind: "circle" } },
    );
    const { shots, hits, sim } = await play({ duration: 20, tanks: [gunship, target(position, undefined, body)] });
    expect(shots).toBeGreaterThan(7);
    expect([hits, healthOf(sim, 0)]).toEqual([shots, 100]);
  });
});

describe("anti-air", () => {
  test.each([
    ["a circle", [120, 40, 0], { kind: "circle", radius: 40, speed: 18 }],
    ["a circle overhead", [-50, 60, 0], { kind: "circle", radius: 50, speed: 20 }],
    ["an eight", [0, 30, 140], { kind: "eight", radius: 30, speed: 15 }],
    ["a climbing square", SQUARE[3], { kind: "patrol", waypoints: SQUARE, speed: 20 }],
    ["a line, to and fro", SQUARE[0], { kind: "patrol", waypoints: [SQUARE[2], SQUARE[0]], speed: 14 }],
  ])("on %s, 93 shots in 100 hit or more", async (_, position, driver) => {
    const tanks = [shooter({ predictor: "auto", solver: "exact", speed: 150, reload: 1 }), drone(position, driver)];
    const { shots, hits } = await play({ duration: 120, tanks });
    if (process.env.FIGURES) console.log(_, hits, shots);
    expect(shots).toBeGreaterThan(80);
    expect(Math.round((100 * hits) / shots)).toBeGreaterThanOrEqual(93);
  });
});
