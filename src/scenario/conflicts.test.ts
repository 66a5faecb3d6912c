import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { aimingOf } from "../sim/gunnery/aiming.ts";
import { changed } from "./change.ts";
import { settledIn } from "./conflicts.ts";
import { readScenario } from "./read.ts";
import { writeScenario } from "./write.ts";

const AIR = { drag: 0.002 };
const read = (version, gunner, world = {}) =>
  readScenario(JSON.stringify({ version, world, tanks: [{ team: "a", position: [0, 0], gunner }] }), "f");
const solverOf = ({ tanks, world }) => aimingOf(tanks[0].gunner, world.drag).solver;
const written = (scenario) => JSON.parse(writeScenario(scenario));

test.each([
  [{}, {}, "compensated"],
  [{}, AIR, "drag"],
  [{ solver: "compensated" }, AIR, "compensated"],
  [{ arc: "high" }, {}, "exact"],
  [{ arc: "auto" }, AIR, "drag"],
  [{ maxApex: 20 }, {}, "apex"],
  [{ time: 3 }, {}, "timed"],
  [{ solver: "timed", time: 2 }, AIR, "timed"],
  [{ weapon: "cannon", arc: "high" }, {}, "drag"],
  [{ weapon: "cannon", time: 2 }, {}, "timed"],
  [{ weapon: "mortar", time: 2 }, AIR, "timed"],
  [{ weapon: "mortar", arc: "high" }, AIR, "exact"],
  [{ weapon: "missile", speed: 40 }, AIR, "apex"],
])("%j in %j uses the %s solver in either version, and is saved as it was written", (gunner, world, solver) => {
  for (const scenario of [read(1, gunner, world), read(2, gunner, world)]) {
    expect(solverOf(scenario)).toBe(solver);
    expect(written(scenario).tanks[0].gunner).toEqual(gunner);
    expect(settledIn(scenario)).toEqual([]);
  }
});

test("an edit of the air changes the solver of a gunner that names none, and of no other", () => {
  const blown = (gunner) => solverOf(changed(read(2, gunner), [["world", "drag"], 0.002]));
  expect([{}, { solver: "compensated" }].map(blown)).toEqual(["drag", "compensated"]);
});

describe.each([
  [
    { solver: "timed", arc: "auto", speed: 9 },
    {},
    "gunner.speed needs the compensated solver, not timed",
    { solver: "timed" },
  ],
  [{ solver: "apex", arc: "high" }, {}, "gunner.arc needs the exact solver, not apex", { solver: "apex" }],
  [
    { solver: "exact", arc: "high", maxApex: 20 },
    {},
    "gunner.maxApex needs the apex solver",
    { solver: "exact", arc: "high" },
  ],
  [{ speed: 50, time: 2 }, {}, "gunner.time cannot go with speed", { speed: 50 }],
  [{ weapon: "mortar", speed: 50, time: 2 }, {}, "gunner.time cannot go with speed", { weapon: "mortar", time: 2 }],
  [{ arc: "high", maxApex: 5 }, {}, "gunner.arc cannot go with maxApex", {}],
  [
    { time: 2 },
    AIR,
    'gunner.time cannot go with world.drag, since no solver takes both; leave it out, or give "solver": "timed"',
    {},
  ],
  [
    { rangingKept: 0.2, time: 2 },
    {},
    "gunner.rangingKept needs rangingError",
    { rangingKept: 0.2, rangingError: 0, time: 2 },
  ],
])("%j in %j", (gunner, world, message, kept) => {
  test("is refused in version 2", () => expect(() => read(2, gunner, world)).toThrow(message));

  test("opens in version 1, as a version 2 that does what it did", () => {
    const scenario = read(1, gunner, world);
    expect(scenario).toEqual(read(2, kept, world));
    expect(settledIn(scenario)).toHaveLength(1);
  });
});

test("wind needs a drag, which version 1 is given as 0", () => {
  const wind = [5, 0, 0];
  expect(() => read(2, {}, { wind })).toThrow("world.wind needs drag");
  const saved = writeScenario(read(1, {}, { wind }));
  expect(written(readScenario(saved, "saved"))).toMatchObject({ version: 2, world: { wind, drag: 0 } });
});

test("no preset or mission has a setting that is ignored", () => {
  for (const folder of ["assets/scenarios", "assets/missions"])
    for (const file of readdirSync(folder))
      expect(settledIn(readScenario(readFileSync(`${folder}/${file}`), file)), file).toEqual([]);
});
