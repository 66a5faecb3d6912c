import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { battleOf, USUAL_LOAD } from "../bench/scale/scene.ts";
import { readScenario } from "../scenario/read.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { warningsOf } from "./warnings.ts";

const warned = (tanks, world = {}) =>
  warningsOf(scenarioSchema.parse({ version: 1, world, tanks })).map(({ message }) => message);
const at = (x, z, more = {}) => ({ team: "a", position: [x, z], ...more });
const flyer = (y) => ({ team: "a", position: [0, y, 0], flying: true });
const house = { obstacles: [{ center: [0, 4, 0], size: [10, 8, 10] }] };

test.each([
  [[at(2, 2)], house, "a 1 starts inside obstacle 1"],
  [[at(0, 7)], house, "a 1 starts inside obstacle 1"],
  [[flyer(6)], house, "a 1 starts inside obstacle 1"],
  [[at(0, 0)], { waters: [{ center: [0, 0], size: [20, 20] }] }, "a 1 starts in water"],
  [[at(16, 0), at(15, 0)], {}, "a 1 and a 2 start on the same spot"],
  [
    [at(0, 0, { size: [0.1, 0.1, 0.1] }), at(0, 0, { size: [0.1, 0.1, 0.1] })],
    {},
    "a 1 and a 2 start on the same spot",
  ],
  [[at(0, 40), at(0, 0, { size: [9, 3, 99] })], {}, "a 2 and a 1 start on the same spot"],
  [
    [
      at(0, 0, {
        driver: {
          kind: "patrol",
          waypoints: [
            [0, 9],
            [0, -501],
          ],
        },
      }),
    ],
    {},
    "waypoint 2 of a 1 is off the map, which reaches 500 m each way",
  ],
  [[at(0, 0), at(9, 9, { team: "A" })], {}, 'the teams "a" and "A" differ only in letter case, but are enemies'],
  [
    [at(0, 0, { team: "caf\u00e9" }), at(9, 9, { team: "cafe\u0301" })],
    {},
    'the teams "caf\u00e9" and "cafe\u0301" differ only in Unicode form, but are enemies',
  ],
])("an impossible start is warned of: %#", (tanks, world, message) => {
  expect(warned(tanks, world)).toEqual([message]);
});

test.each([
  ["side on to a wall", [at(0, 7, { heading: 90 })], house],
  ["flying over a house", [flyer(10)], house],
  ["under a bridge", [at(0, 0)], { obstacles: [{ center: [0, 8, 0], size: [30, 1, 10] }] }],
  ["side by side", [at(0, 0), at(3.4, 0)], {}],
  ["under a flyer", [at(0, 0), flyer(9)], {}],
  ["where another enters later", [at(0, 0), at(0, 0, { delay: 5 })], {}],
])("a tank %s is not", (_, tanks, world) => {
  expect(warned(tanks, world)).toEqual([]);
});

test("nor is any preset, or the benchmark's crowd", () => {
  const presets = readdirSync("assets/scenarios").map((file) =>
    readScenario(readFileSync(`assets/scenarios/${file}`), file),
  );
  expect([...presets, battleOf(USUAL_LOAD)].flatMap(warningsOf)).toEqual([]);
});

test("a heap of tanks gets ten warnings", () => {
  expect(warned(Array(5000).fill(at(0, 0)))).toHaveLength(10);
});

test("a setting that version 1 ignores is a warning", () => {
  const tanks = [{ team: "a", position: [0, 0], gunner: { solver: "timed", arc: "high" } }];
  expect(warningsOf(scenarioSchema.parse({ version: 1, tanks }))).toEqual([
    { tank: 0, message: expect.stringContaining("tanks[0].gunner.arc needs the exact solver, not timed") },
  ]);
});
