import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { changed } from "../../scenario/change.ts";
import { readScenario } from "../../scenario/read.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { speedOf, turnOf } from "../../sim/state/motion.ts";
import { simulate } from "../run.ts";
import { withDriver } from "./assign.ts";
import { loadDriver, loadPredictor } from "./load.ts";

const havok = await compileHavokInNode();
const corner = readScenario(readFileSync("assets/scenarios/corner.json"), "corner");
const run = async (predictor, text) =>
  simulate(changed(corner, [["duration"], 60], [["tanks", 0, "gunner", "predictor"], predictor]), {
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
  const { hits } = await simulate(changed(corner, [["duration"], 60], [["tanks", 2], idle]), { havok, custom });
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
  [
    module("{ forecast: () => ({ path: () => ({ x: 1e300, y: 0, z: 1 }) }) }"),
    "numbers within ±1e+12, not { x: 1e+300",
  ],
  [module("{ forecast() {} }"), "forecast() must return { path }"],
  [module("{}"), "with a forecast(horizon) method"],
  ["export default () => {}", "export const apiVersion = 1;"],
  ["export const apiVersion = 2", "newer than this release"],
  ["export const apiVersion = 1", "default export must be a function"],
  [`type A = {\n a: 1 };\n${module("{ forecast(h: number): A {\nreturn target.nope!.x } }")}`, "mine.js:6: TypeError"],
  [`let a: number;\n\n${module("{ forecast( }")}`, "mine.js:5: SyntaxError: Unexpected token"],
  ["const f = (t) => {\nlet a: number;\nreturn g<number>(() => {\n1 +;\n});\n};", "mine.js:4: SyntaxError"],
  ["let a: number;\nlet b = 'open\nlet c;", "mine.js:2: SyntaxError: Unterminated string"],
  ["let a: number;\nlet a = 2;", "mine.js:2: SyntaxError: Identifier 'a' has already been declared"],
  ["\nimport x from './x.js'", "mine.js:2: a predictor in the page cannot import"],
  ["\n\nawait import('./x.js')", "mine.js:3: a predictor in the page cannot import"],
  ["\nnamespace Lead { export const full = 1 }", "mine.js:2: SyntaxError: a namespace that holds code"],
  ["export namespace A.B { export enum C { D } }", "mine.js:1: SyntaxError: a namespace that holds code"],
  ["namespace Types { export type A = 1 }\ndeclare namespace B { const c: 1 }", "export const apiVersion = 1;"],
])("a faulty module is explained: %#", async (text, message) => {
  await expect(run("custom", text)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("a predictor in TypeScript, with imports of types, runs as its JavaScript does", async () => {
  const typed = `import type { Sighting } from "deflection/predictor";
    import { Forecast } from "deflection/predictor";
    enum Lead { Full = 1 }
    class Straight<T extends Sighting> {
      constructor(private readonly target: T) {}
      forecast(): Forecast {
        const [at, velocity] = [{ ...this.target.position }, { ...this.target.velocity }] as const;
        return { path: (time: number) => ({ x: at.x + velocity.x * time * Lead.Full, y: at.y, z: at.z + velocity.z * time }) };
      }
    }
    export const apiVersion = 1 satisfies number;
    export default (target: Sighting) => new Straight<Sighting>(target);`;
  const [own, linear] = [await run("custom", typed), await run("linear")];
  expect(own.shots).toBe(30);
  expect(Math.abs(own.hits - linear.hits)).toBeLessThanOrEqual(1);
  expect(own.hits).toBeGreaterThan(5);
});

const drive = async (text, predictor = "linear", watch = undefined) =>
  simulate(
    withDriver(changed(corner, [["duration"], 90], [["tanks", 0, "gunner", "predictor"], predictor])),
    { havok, driver: await loadDriver({ name: "evader.js", text }) },
    watch,
  );

test("the example driver escapes linear, and auto learns its habit", async () => {
  const example = readFileSync("assets/example-driver.js", "utf8");
  const [linear, auto] = [await drive(example, "linear"), await drive(example, "auto")];
  expect(linear.hits, `${[linear.hits, auto.hits]}`).toBeLessThan(linear.shots / 5);
  expect(auto.hits, `${[linear.hits, auto.hits]}`).toBeGreaterThan(auto.shots / 2);
});

test("a driver is held to its limits, whatever it asks for or writes to its tank", async () => {
  const greedy = module(`{ steer() {
    target.topSpeed = target.turnRate = target.position.x = 1e6;
    for (const shell of target.incoming()) shell.point.x = NaN;
    return { speed: 1e9, heading: target.heading + 170 } } }`);
  let [fastest, sharpest] = [0, 0];
  const { hash } = await drive(greedy, "turn", ({ state: { units } }) => () => {
    fastest = Math.max(fastest, speedOf(units, 1));
    sharpest = Math.max(sharpest, (turnOf(units, 1) * 60 * 180) / Math.PI);
  });
  expect(fastest).toBeCloseTo(corner.tanks[1].driver.speed, 0);
  expect(sharpest).toBeCloseTo(45, -1);
  const modest = module("{ steer: () => ({ speed: target.topSpeed, heading: target.heading + 170 }) }");
  expect((await drive(modest, "turn")).hash).toBe(hash);
});

test.each([
  [module("{ steer() {\nreturn target.nope.x } }"), "evader.js:4: TypeError"],
  [module("{ steer: () => ({ speed: 1e300 }) }"), "must be within ±1e+12, not 1e+300"],
  [module("{ steer() {} }"), "steer() must return { heading, speed }, not undefined"],
  [module("{ async steer() {} }"), "cannot be async"],
  [
    module("{ steer: () => ({ heading: 0 / 0 }) }"),
    "the heading that steer() returns must be a finite number, not NaN",
  ],
  [module("{ steer: () => ({ speed: '5' }) }"), 'must be a finite number, not "5"'],
  [module("{ steer: () => ({ throttle: 1 }) }"), 'returned "throttle", but may only return heading, speed'],
  [module("{ forecast() {} }"), "with a steer() method"],
  ["export default () => {}", "export const apiVersion = 1;"],
  ["export const apiVersion = 2", "newer than this release"],
  ["export const apiVersion = 1", "takes a tank and returns a driver"],
])("a faulty driver is explained: %#", async (text, message) => {
  await expect(drive(text)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});
