import { expect, test } from "vitest";
import { readScenario } from "./read.ts";
import { writeScenario } from "./write.ts";

const read = (tank) =>
  readScenario(JSON.stringify({ version: 1, tanks: [{ team: "a", position: [0, 0], ...tank }] }), "f");
const flyer = { flying: true, position: [0, 20, 0] };
const recording = (...samples) => ({ driver: { kind: "recording", samples } });

test.each([
  [{ flying: true }, "position must be [x, y, z], since the tank is flying"],
  [{ position: [0, 20, 0] }, 'for a height, give the tank "flying": true'],
  [{ position: [0] }, "position must be [x, z], or [x, y, z] for a flying tank, with 2 or 3 entries, not 1"],
  [{ flying: true, position: [0, 20, 900] }, "position is off the map"],
  [{ ...flyer, driver: { kind: "patrol", waypoints: [[1, 2]] } }, "waypoints[0] must be [x, y, z]"],
  [{ driver: { kind: "convoy", waypoints: [[1, 2, 3]] } }, "waypoints[0] must be [x, z]"],
  [{ ...flyer, player: {} }, "flying cannot go with a player"],
  [{ size: [1, 0, 1] }, "size[1] must be at least 0.05, not 0"],
  [{ size: [1, 1] }, "size must be [x, y, z], with 3 entries, not 2"],
  [{ gunner: { yawLimits: [1, 2, 3] } }, "yawLimits must be [least, most]"],
  [{ driver: { kind: "slalom", speed: 6 } }, "speed does not fit: a swing of 10 m every 8 s needs 7.9 m/s, not 6"],
  [{ driver: { kind: "slalom", amplitude: 20 } }, "amplitude does not fit"],
  [{ gunner: { targets: ["shell"] } }, 'targets[0] cannot be "shell"; did you mean "shells"?'],
  [{ gunner: { targets: [] } }, "targets must have at least 1 entry"],
  [recording(), "samples must have at least 1 entry"],
  [recording([0, 1, 2]), "samples[0] must be [t, x, y, z], with 4 entries, not 3"],
  [recording([0, 0, 0, 0], [2, 0, 0, 0], [1, 0, 0, 0]), "samples[2][0] must be a later time than the 2 s"],
  [recording([0, 0, 0, 0], [1, 0, 0, 700]), "samples[1] is off the map"],
])("%j is refused", (tank, message) => {
  expect(() => read(tank)).toThrow(message);
});

test("a flyer may be higher than the map is wide", () => {
  expect(read({ flying: true, position: [0, 900, 0] }).tanks).toHaveLength(1);
});

test.each([
  [undefined, [-90, 89]],
  [
    [-10, 89],
    [-10, 89],
  ],
])("a flyer's gun with the limits %j has %j, and keeps them when it is saved", (elevationLimits, meant) => {
  const saved = writeScenario(read({ ...flyer, gunner: { elevationLimits } }));
  expect(readScenario(saved, "f").tanks[0].gunner.elevationLimits).toEqual(meant);
});
