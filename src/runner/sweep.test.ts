import { expect, test } from "vitest";
import { changed } from "../scenario/change.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { inForce } from "../scenario/testing/in-force.ts";
import { armedGunnerSettings } from "../sim/weapons/registry.ts";
import { meanInterval } from "./statistics.ts";
import { evenlySpaced, pathsOf, withSetting } from "./sweep.ts";

const scene = scenarioSchema.parse({
  version: 1,
  tanks: [
    { team: "blue", position: [0, 0], gunner: { speed: 45, predictor: "turn", reload: 1 } },
    { team: "blue", position: [20, 0], gunner: { minRange: 50 } },
    { team: "red", position: [0, 90], driver: { kind: "circle", radius: 20 } },
    { team: "red", position: [50, 90], driver: { kind: "dodger" } },
  ],
});
const set = (name, value, tank) => withSetting(scene, name, pathsOf(scene, name, tank), value);

test("a setting goes to every gunner, to one, or to the drivers that have it", () => {
  const speeds = (each) => inForce(each).tanks.map(({ gunner, driver }) => (gunner ?? driver).speed);
  const [, , circling, dodging] = speeds(scene);
  expect(speeds(set("gunner.speed", 99))).toEqual([99, 99, circling, dodging]);
  expect(speeds(set("gunner.speed", 99, 1))).toEqual([45, 99, circling, dodging]);
  expect(speeds(set("driver.speed", 3, 1))).toEqual([45, 60, 3, 3]);
  expect(speeds(set("tanks[3].driver.speed", 3))).toEqual([45, 60, circling, 3]);
  expect(set("driver.radius", 33).tanks.map(({ driver }) => driver?.radius)).toEqual([
    undefined,
    undefined,
    33,
    undefined,
  ]);
  expect(withSetting(set("world.drag", 0), "wind", pathsOf(scene, "world.wind[2]"), 4).world.wind).toEqual([0, 0, 4]);
  expect(set("gunner.checks.allies", false).tanks[1].gunner.checks.allies).toBe(false);
  expect(speeds(scene).slice(0, 2)).toEqual([45, 60]);
});

test("a weapon brings its defaults, and leaves none behind", () => {
  const mortar = set("gunner.weapon", "mortar");
  expect(mortar.tanks[0].gunner).toEqual(armedGunnerSettings.parse({ weapon: "mortar", predictor: "turn" }));
  const cannon = withSetting(mortar, "weapon", pathsOf(mortar, "gunner.weapon"), "cannon");
  expect(cannon.tanks[0].gunner).toEqual(armedGunnerSettings.parse({ weapon: "cannon", predictor: "turn" }));
});

test("a solver leaves another's speed behind, but a setting that it would ignore is refused", () => {
  const timed = set("gunner.solver", "timed");
  expect(timed.tanks[0].gunner).toEqual(armedGunnerSettings.parse({ solver: "timed", predictor: "turn", reload: 1 }));
  expect(() => set("gunner.time", 2)).toThrow("gunner.time cannot go with speed");
  expect(() => withSetting(set("gunner.arc", "high"), "solver", pathsOf(scene, "gunner.solver"), "apex")).toThrow(
    "arc needs the exact solver, not apex",
  );
  expect(() => pathsOf(timed, "speed")).toThrow('did you mean "gunner.speed"?');
  expect(() => pathsOf(timed, "drag")).toThrow('did you mean "world.drag"?');
});

test("flight reshapes a tank's places and frees its gun, and landing undoes that", () => {
  const patrol = {
    kind: "patrol",
    waypoints: [
      [5, 6],
      [7, 8],
    ],
  };
  const grounded = changed(scene, [["tanks", 0, "driver"], patrol]);
  const path = [["tanks", 0, "flying"]];
  const flying = withSetting(grounded, "flying", path, true);
  expect(flying.tanks[0]).toMatchObject({
    position: [0, 25, 0],
    driver: {
      waypoints: [
        [5, 25, 6],
        [7, 25, 8],
      ],
    },
    gunner: { speed: 45, elevationLimits: [-90, 89] },
  });
  expect(withSetting(flying, "flying", path, false)).toEqual(grounded);
});

test.each([
  ["gunner.speed", 0, "gunner.speed must be at least 1, not 0"],
  ["gunner.sped", 9, 'gunner.sped is not a setting; did you mean "speed"?'],
  ["speed", 9, 'speed is not a setting; did you mean "gunner.speed"?'],
  ["drag", 0, 'drag is not a setting; did you mean "world.drag"?'],
  ["tanks[4].health", 9, "There is no tanks[4]; entries count from 0"],
  ["gunner.maxRange", 10, "gunner.maxRange must not be less than minRange"],
  ["gunner.weapon", "morter", 'gunner.weapon cannot be "morter"; did you mean "mortar"?'],
  ["world.terrain.size", 100, "With world.terrain.size at 100, tanks[2].position is off the map"],
])("%s=%s is refused in its own words", (name, value, message) => {
  expect(() => set(name, value)).toThrow(message);
});

test("evenly spaced values carry no rounding error", () => {
  expect(evenlySpaced(-0.3, 0.3, 7)).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]);
  expect(evenlySpaced(5, 5, 1)).toEqual([5]);
});

test("the interval of a mean is Student's, and one value gives none", () => {
  expect(meanInterval([0.4, 0.5, 0.6]).map((end) => end.toFixed(3))).toEqual(["0.252", "0.748"]);
  expect(meanInterval([0.5])).toEqual([-Infinity, Infinity]);
});
