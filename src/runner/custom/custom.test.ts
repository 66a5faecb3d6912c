import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { changed } from "../../scenario/change.ts";
import { readScenario } from "../../scenario/read.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { runScenario } from "../run.ts";
import { loadPredictor } from "./load.ts";

const havok = await compileHavokInNode();
const corner = readScenario(readFileSync("assets/scenarios/corner.json"), "corner");
const run = async (predictor, text) =>
  runScenario(changed(corner, [["duration"], 60], [["tanks", 0, "gunner", "predictor"], predictor]), {
    havok,
    custom: text && (await loadPredictor({ name: "mine.js", text })),
  });
const module = (body) => `export const apiVersion = 1;\nexport default (target) => (\n${body}\n);`;
const STANDING = "{ path: () => target.position }";

test("the example beats linear at a corner", async () => {
  const [linear, example] = [
    await run("linear"),
    await run("custom", readFileSync("assets/example-predictor.js", "utf8")),
  ];
  expect(example.hits).toBeGreaterThan(linear.hits + 4);
});

test("a module that writes to its sighting spoils nothing for the built-ins that share the sensor", async () => {
  const vandal = module(`{ observe() { target.velocity.x = target.speed = 99 }, forecast: () => (${STANDING}) }`);
  const idle = {
    team: "blue",
    position: [-40, 0],
    gunner: { predictor: "custom", ammo: 1, speed: 2, solver: "exact" },
  };
  const custom = await loadPredictor({ name: "mine.js", text: vandal });
  const { hits } = await runScenario(changed(corner, [["duration"], 60], [["tanks", 2], idle]), { havok, custom });
  expect(hits).toBe((await run("linear")).hits);
});

test.each([
  [module("{ forecast( }"), "mine.js:3: SyntaxError: Unexpected token"],
  [`\n\n\n\nmissing();\n${module("{}")}`, "mine.js:5: ReferenceError: missing is not defined"],
  [module("{ forecast() {\nreturn target.nope.x } }"), "mine.js:4: TypeError"],
  [module("{ forecast: () => ({\n\npath() { throw new Error('late') } }) }"), "mine.js:5: Error: late"],
  [module(`{ forecast: () => (${STANDING}), fired() { throw "plain" } }`), "mine.js: plain"],
  [module("{ forecast: () => ({ path: () => ({ x: NaN, z: 1 }) }) }"), "not { x: NaN, y: undefined, z: 1 }"],
  [module("{ forecast: () => ({ path: () => target.position, lines: [3] }) }"), "points must be an array"],
  [module("{ forecast() {} }"), "forecast() must return { path }"],
  [module("{}"), "with a forecast(horizon) method"],
  ["export default () => {}", "export const apiVersion = 1;"],
  ["export const apiVersion = 2", "newer than this release"],
  ["export const apiVersion = 1", "default export must be a function"],
  ["\nimport x from './x.js'", "mine.js:2: a predictor in the page cannot import"],
])("a faulty module is explained: %#", async (text, message) => {
  await expect(run("custom", text)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});
