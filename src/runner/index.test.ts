// @module-tag slow
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as exampleDriver from "../../assets/example-driver.js";
import * as examplePredictor from "../../assets/example-predictor.js";
import { runScenario } from "./index.ts";

const preset = (file, duration) => ({ ...JSON.parse(readFileSync(`assets/scenarios/${file}`, "utf8")), duration });
const duel = (gunner = {}, driver = undefined) => ({
  version: 1,
  duration: 20,
  tanks: [
    { team: "blue", position: [0, 0], gunner },
    { team: "red", position: [0, 120], heading: 90, invulnerable: true, driver },
  ],
});
const frozen = (value) => {
  if (typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
};

test.each(readdirSync("assets/scenarios"))("in %s, onShot hears of each tank's every shot and hit", async (file) => {
  const shots = [];
  const report = await runScenario(preset(file, 15), { onShot: (shot) => shots.push(shot) });
  const heard = report.tanks.map((_, tank) => {
    const own = shots.filter(({ shooter }) => shooter === tank);
    return { shots: own.length, hits: own.filter(({ hit }) => hit).length };
  });
  expect(report.tanks).toMatchObject(heard);
});

test("so it does for bursts, late shells and more gunners than the overlay follows, and it changes nothing", async () => {
  const kinds = [{ weapon: "autocannon" }, { bugs: { firingDelay: 0.5 } }, { weapon: "missile" }, { weapon: "mortar" }];
  const tanks = Array.from({ length: 24 }, (_, n) => ({
    team: n % 2 ? "red" : "blue",
    position: [9 * n, 60 * (n % 2)],
    health: 40,
    gunner: kinds[(n >> 1) % 4],
  }));
  const shots = [];
  const scenario = frozen({ version: 1, duration: 12, tanks });
  const report = await runScenario(scenario, { onShot: (shot) => shots.push(shot) });
  expect([shots.length, shots.filter(({ hit }) => hit).length]).toEqual([report.shots, report.hits]);
  expect(report.shots).toBeGreaterThan(60);
  expect(await runScenario(scenario)).toEqual(report);
});

test("a predictor or a driver is a factory or a whole module, and a predictor may be a name", async () => {
  const scenario = frozen(duel({}, { kind: "circle", radius: 30, speed: 9 }));
  const hashOf = async (options) => (await runScenario(scenario, options)).hash;
  const hashes = [
    await hashOf({}),
    await hashOf({ predictor: "turn" }),
    await hashOf({ predictor: examplePredictor }),
    await hashOf({ driver: exampleDriver }),
  ];
  expect(new Set(hashes).size).toBe(4);
  expect([
    await hashOf({ predictor: examplePredictor.default }),
    await hashOf({ driver: exampleDriver.default }),
  ]).toEqual(hashes.slice(2));
});

test("a driver flies a flyer to the height that it asks for", async () => {
  const tanks = [{ team: "red", position: [0, 20, 0], flying: true, driver: { kind: "custom" } }];
  let flown = null;
  const driver = (tank) => {
    flown = tank;
    return { steer: () => ({ speed: 5, height: 35 }) };
  };
  await runScenario({ version: 1, duration: 8, tanks }, { driver });
  expect([flown.home.y, flown.position.y, flown.speed].map(Math.round)).toEqual([20, 35, 5]);
});

test("a driver's random numbers follow the seed", async () => {
  const driver = (tank) => ({ steer: () => ({ speed: 9, heading: tank.heading + 40 * tank.random() - 20 }) });
  const hashOf = async (seed) => (await runScenario({ ...duel({}, { kind: "custom" }), seed }, { driver })).hash;
  const [first, again, other] = [await hashOf(1), await hashOf(1), await hashOf(2)];
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test.each([
  ["corner", {}, "must be an object"],
  [{ tanks: [] }, {}, 'version is missing; add "version": 2'],
  [duel({ sped: 3 }), {}, 'tanks[0].gunner.sped is not a setting; did you mean "speed"?'],
  [duel({ speed: Number.NaN }), {}, "tanks[0].gunner.speed must be a number, not NaN"],
  [duel({ predictor: "custom" }), {}, "give yours as the option predictor"],
  [duel({}, { kind: "custom" }), {}, "give yours as the option driver"],
  [duel(), { predictor: "lerned" }, 'did you mean "learned"?'],
  [duel(), { onshot() {} }, 'did you mean "onShot"?'],
  [duel(), { driver: "./mine.js" }, "driver must be a function, or a module"],
  [duel(), { driver: { apiVersion: 2 } }, "newer than this release"],
  [duel(), { driver: () => ({ steer: () => ({ speed: 1 / 0 }) }) }, "driver: the speed"],
  [{ version: 1, tanks: [] }, { driver: exampleDriver }, "There is no tank for your driver"],
])("bad input is refused with its cause: %#", async (scenario, options, message) => {
  await expect(runScenario(scenario, options)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("what a user's code throws is the cause of the error", async () => {
  const thrown = new RangeError("mine");
  const predictor = () => {
    throw thrown;
  };
  await expect(runScenario(duel(), { predictor })).rejects.toMatchObject({ cause: thrown });
});
