import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../io/error.ts";
import { readScenario } from "./read.ts";
import { inForce } from "./testing/in-force.ts";

const clean = `{
  "version": 1,
  "name": "Über",
  "tanks": [
    { "team": "blue", "position": [0, 0], "gunner": {} },
    { "team": "red", "position": [150, -200], "driver": { "kind": "patrol", "waypoints": [[150, 250]] } }
  ]
}`;
const read = (content) => readScenario(content, "s.json");

test("defaults are the format's", () => {
  expect(inForce(read(clean))).toMatchObject({
    seed: 1,
    duration: 60,
    world: { gravity: 9.81, drag: 0, wind: [0, 0, 0], terrain: { kind: "flat", size: 1000 }, obstacles: [] },
    tanks: [
      {
        heading: 0,
        invulnerable: false,
        gunner: {
          predictor: "linear",
          solver: "compensated",
          arc: "low",
          speed: 60,
          reload: 2,
          turnRate: 90,
          dispersion: 0,
        },
      },
      { driver: { pause: 0 } },
    ],
  });
  expect(read('{ "version": 1, "world": { "terrain": { "size": 50 } }, "tanks": [] }').world.terrain).toEqual({
    kind: "flat",
    size: 50,
  });
});

test.each([
  ["comments", Buffer.from(`// mine\n${clean.replace("1,", "1, /* first */")}`)],
  ["trailing commas", Buffer.from(clean.replace("250]]", "250,],],"))],
  ["no-break spaces", Buffer.from(clean.replaceAll("  ", "\u00a0\u00a0"))],
  ["CRLF", Buffer.from(clean.replaceAll("\n", "\r\n"))],
  ["a byte-order mark", Buffer.from(`\uFEFF${clean}`)],
  ["UTF-16 LE", Buffer.from(`\uFEFF${clean}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\uFEFF${clean}`, "utf16le").swap16()],
  ["UTF-16 with no mark", Buffer.from(clean, "utf16le")],
  ["Windows-1252", Buffer.from(clean, "latin1")],
])("a file with %s reads like a clean one", (_, bytes) => {
  expect(read(bytes)).toEqual(read(clean));
});

test.each([
  [
    '"gunner": {}',
    '"gunner": { "sped": 9 }',
    's.json:5:55: tanks[0].gunner.sped is not a setting; did you mean "speed"?',
  ],
  ['"gunner": {}', '"gunner": { "turnrate": 9 }', 'did you mean "turnRate"?'],
  ['"gunner": {}', '"gunner": { "speed": "60" }', 'tanks[0].gunner.speed must be a number, not "60"'],
  ['"gunner": {}', '"gunner": { "speed": -1 }', "tanks[0].gunner.speed must be at least 1, not -1"],
  ['"gunner": {}', '"gunner": { "speed": 1e999 }', "tanks[0].gunner.speed must be a number, not Infinity"],
  ['"gunner": {}', '"gunner": { "solver": "exakt" }', 'solver cannot be "exakt"; did you mean "exact"?'],
  ['"gunner": {}', '"gunner": { "arc": "sideways" }', "the choices are low, high, auto"],
  ['"gunner": {}', '"gunner": { "minRange": 9, "maxRange": 5 }', "maxRange must not be less than minRange"],
  ['"patrol"', '"patroll"', 's.json:6:59: tanks[1].driver.kind cannot be "patroll"; did you mean "patrol"?'],
  ['"kind": "patrol", ', "", "tanks[1].driver.kind is missing; the choices are patrol, circle"],
  ["[0, 0]", "[0, 0, 0]", "tanks[0].position must be [x, z], with 2 entries, not 3"],
  ["[0, 0]", "[0, 900]", "tanks[0].position is off the map"],
  ['"team": "blue", ', "", "s.json:5:5: tanks[0].team is missing"],
  ['"version": 1', '"version": 3, "future": 0', "s.json:2:3: version is 3, which is newer than this release reads"],
  ['"gunner": {}', '"gunner": { "weapon": "morter" }', 'did you mean "mortar"?'],
  ['"gunner": {}', '"gunner": {}, "player": {}', "tanks[0].player cannot go with a driver, gunner"],
  ['"gunner": {}', '"wave": 2', 'tanks[0].wave needs the scenario to have a "mission"'],
  ['"version": 1,', '"version": 1, "mission": {},', 'mission needs a tank with "player"'],
  ['"version": 1,', "", 'version is missing; add "version": 2'],
  ['"version": 1,', '"version": 1, "name": "",', 's.json:3:3: "name" is given twice'],
  ['"version": 1,', '"version": 1', "s.json:3:3: a comma is missing"],
  ['"blue"', "“blue”", "s.json:5:15: “blue” is not JSON"],
  ["[0, 0]", "[NaN, 0]", "NaN is not JSON; numbers must be plain digits"],
  ["  ]\n}", "", "is the file cut off?"],
  [clean, " ", "s.json: the file is empty"],
  [clean, "[]", "the scenario must be an object"],
  [clean, "[".repeat(100_000), "nested more than 32 deep"],
])("fault %# is named", (from, to, message) => {
  expect(() => read(clean.replace(from, to))).toThrow(message);
});

test("a file over the limits is refused", () => {
  expect(() => read(new Uint8Array(17e6))).toThrow("over the limit of 16 MB");
  const tanks = Array(50_001).fill({ team: "a", position: [0, 0] });
  expect(() => read(JSON.stringify({ version: 1, tanks }))).toThrow("tanks must have at most 50000 entries, not 50001");
});

const withTanks = (count, tank, rest) => JSON.stringify({ version: 1, tanks: Array(count).fill(tank), ...rest });
const patrolling = (waypoints) => ({ team: "a", position: [0, 0], driver: { kind: "patrol", waypoints } });
const faultsIn = (text) => {
  try {
    return read(text);
  } catch ({ message }) {
    return message.split("\n");
  }
};

test.each([
  [withTanks(1, patrolling(Array(13).fill([1e9, 0]))), "waypoints[9][0] must be at most", "…and 3 more"],
  [withTanks(25, { team: "a", position: [900, 0] }), "tanks[9].position is off the map", "…and 15 more"],
  [withTanks(500, { team: "a", position: [0, 0], wave: 1.5 }), "tanks[9].wave must be a whole number", "…and more"],
  [withTanks(500, patrolling([[{}, 0]])), "tanks[9].driver.waypoints[0][0] must be a number, not {}", "…and more"],
  [withTanks(500, { team: {}, position: [0, 0] }, { name: [[1]] }), "tanks[8].team must be text", "…and more"],
])("of many faults, the first ten are named (%#)", (text, tenth, last) => {
  expect(faultsIn(text).slice(9)).toEqual([expect.stringContaining(tenth), last]);
});

test("a list over its limit is refused for its length, whatever is in it", () => {
  expect(faultsIn(withTanks(1, patrolling(Array(10_500).fill({}))))).toEqual([
    "s.json:1:78: tanks[0].driver.waypoints must have at most 10000 entries, not 10500",
  ]);
});

test("blanks inside quotes are kept as they are, and do not shift the place of a fault", () => {
  const blanks = `\u00a0${" ".repeat(2e6)}`;
  const text = `{"$schema":"${blanks}",${blanks}"version":1,"tanks":[]}`;
  expect(read(text).$schema).toBe(blanks);
  expect(() => read(text.replace("[]", "0"))).toThrow(`s.json:1:${text.indexOf('"tanks"') + 1}: tanks must be a list`);
});

test("whatever is done to a file, it is read or refused with a message", () => {
  const edits = fc.tuple(fc.nat(clean.length), fc.nat(30), fc.oneof(fc.string(), fc.json({ maxDepth: 1 })));
  let refused = 0;
  for (const [at, cut, insert] of fc.sample(edits, { seed: 1, numRuns: 2000 })) {
    try {
      read(clean.slice(0, at) + insert + clean.slice(at + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^s\.json/);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(1000);
});
