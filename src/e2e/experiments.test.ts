import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { driverText, predictorText, workFolder } from "./testing/command.ts";

const { folder, file, ...built } = workFolder();
const command = (line) => built.command(...line.split(" "));
const report = (line) => built.report(...line.split(" "));
const csv = (text) => Papa.parse(text.trim(), { header: true, dynamicTyping: true }).data;

const duel = (name, gunner = {}, target = {}) =>
  file(
    name,
    JSON.stringify({
      version: 1,
      duration: 20,
      tanks: [
        { team: "blue", position: [0, 0], gunner },
        { team: "red", position: [0, 120], heading: 90, invulnerable: true, driver: { kind: "circle" }, ...target },
      ],
    }),
  );
const predictor = (name, body, before?) => file(name, predictorText(body, before));
const driver = (name, body, before?) => file(name, driverText(body, before));
const STANDING = "const at = { ...t.position }; return { path: () => at };";

duel("duel.json");
duel("evade.json", {}, { driver: { kind: "custom" } });
predictor("still.js", STANDING);
predictor("high.ts", "const at: object = { ...t.position, x: 500 }; return { path: (): object => at };");
driver("parked.js", "return {};");
driver("circles.ts", "return { speed: t.topSpeed as number, heading: t.heading + 90 };");

test("sweep gives for each value what run gives, as JSON, CSV and a table", () => {
  const line = "sweep duel.json --set gunner.speed=40:160:60 --set gunner.solver=exact";
  const { setting, results } = report(line);
  const alone = [40, 100, 160].map((speed) => {
    const { shots, hits } = report(`run ${duel("one.json", { speed, solver: "exact" })}`);
    return { value: speed, shots, hits };
  });
  expect({ setting, results }).toMatchObject({ setting: "gunner.speed", results: alone });
  expect(results[2].hits).toBeGreaterThan(results[0].hits);
  expect(csv(command(`${line} --csv`).stdout)).toMatchObject(alone);
  expect(command(line).stdout).toMatch(new RegExp(`\\| 160 +\\| +10 \\| +${alone[2].hits} \\|`));
});

test("sweep says when wrecks cut the firing short, and --invulnerable prevents them", () => {
  const line = `sweep ${duel("frail.json", {}, { invulnerable: false, health: 1, driver: undefined })} --set seed=1,2`;
  expect(command(line).stderr).toContain("--invulnerable");
  expect(report(`${line} --invulnerable --duration 10`).results.map(({ hits }) => hits)).toEqual([5, 5]);
});

test("run --shots writes a row for each shot, and a heading even for none", () => {
  const { shots, hits } = report("run duel.json --predictor turn --shots shots.csv");
  const rows = csv(readFileSync(join(folder, "shots.csv"), "utf8"));
  expect(hits).toBeGreaterThan(0);
  expect({ shots: rows.length, hits: rows.filter(({ hit }) => hit).length }).toEqual({ shots, hits });
  expect(rows[0]).toMatchObject({ gunner: "tank 1", target: "tank 2", predictor: "turn", version: 1 });
  command(`run ${duel("idle.json", { ammo: 0 })} --shots shots.csv`);
  expect(readFileSync(join(folder, "shots.csv"), "utf8")).toBe(`${Object.keys(rows[0]).join()}\n`);
});

test("several predictors and drivers compare side by side, each as it does alone", () => {
  const line = "run evade.json --predictor still.js --predictor high.ts --driver parked.js --driver circles.ts";
  const { results } = report(`${line} --shots all.csv`);
  expect(results.map(({ predictor, driver }) => `${predictor} ${driver}`)).toEqual([
    "still.js parked.js",
    "high.ts parked.js",
    "still.js circles.ts",
    "high.ts circles.ts",
  ]);
  expect(results[0].hits).toBeGreaterThan(5);
  for (const { predictor, driver, hits } of results.slice(1))
    expect(hits, `${predictor} ${driver}`).toBeLessThanOrEqual(5);
  expect(results[2]).toMatchObject(report("run evade.json --predictor still.js --driver circles.ts"));
  const rows = csv(readFileSync(join(folder, "all.csv"), "utf8"));
  expect(new Set(rows.map(({ entrant, driver }) => entrant + driver)).size).toBe(4);
  expect(command(line).stdout).toMatch(/\| still\.js +\| +parked\.js \| +10 \| +10 \|/);
});

test("several predictors and drivers compare in a sweep and on the range", () => {
  const swept = report("sweep duel.json --set gunner.speed=90,99 --predictor still.js --predictor turn").results;
  expect(swept.map(({ value, predictor }) => `${value} ${predictor}`)).toEqual([
    "90 still.js",
    "90 turn",
    "99 still.js",
    "99 turn",
  ]);
  for (const { value, predictor, hits } of swept) {
    if (predictor === "turn") expect(hits, `turn at ${value}`).toBeGreaterThan(5);
    else expect(hits, `still.js at ${value}`).toBeLessThanOrEqual(5);
  }
  const own = "--predictor still.js --predictor high.ts --predictors custom --driver parked.js --movers circle";
  const { results } = report(`range ${own} --seeds 1 --duration 10`);
  expect(results.map(({ mover, predictor, rate }) => `${mover} ${predictor} ${rate}`)).toEqual([
    "custom still.js 1",
    "custom high.ts 0",
    "circle still.js 0",
    "circle high.ts 0",
  ]);
});

test("one seed of the range claims no interval", () => {
  const line = "range --movers parked --predictors linear --seeds 1 --duration 20";
  expect(report(line).results[0]).toMatchObject({ rate: 1, rateLow: 0, rateHigh: 1 });
  expect(command(line).stdout).toMatch(/An interval needs more --seeds.*\| parked \| +100 \|/s);
});

test("--driver takes the unarmed enemies if no tank asks for it, and says so", () => {
  const { stdout, stderr } = command("run duel.json --driver parked.js --json");
  expect([JSON.parse(stdout).hits, stderr]).toEqual([10, expect.stringContaining("unarmed enemies: red 2")]);
});

file(
  "part.ts",
  "type Pace = number;\n\nexport function pace(fails: boolean): Pace {\n  if (fails) throw new Error('no');\n  return 0;\n}",
);
file("broken.ts", "export const pace = (a: number) => {\n\n  return a +;\n};");
const importing = (name, from, fails) =>
  driver(name, `return { speed: pace(${fails} as boolean) };`, `import { pace } from "${from}";\n`);

test.each(["./part.ts", "./part.js", "./part"])("a TypeScript module may import another as %s", (from) => {
  expect(report(`run evade.json --driver ${importing("imports.ts", from, false)}`).hits).toBe(10);
});

test("from a checkout too, a TypeScript module imports another, and an error names its line there", () => {
  const line = `npm run -s cli -- run ${join(folder, "evade.json")} --driver ${join(folder, importing("imports.ts", "./part", true))}`;
  expect(spawnSync(line, { encoding: "utf8", shell: true }).stderr).toContain("imports.ts, in part.ts:4: Error: no");
});

test("a module's timer does not keep the command from ending", () => {
  const ticking = predictor("ticking.js", STANDING, "setInterval(() => {}, 50);");
  expect(command(`run duel.json --predictor ${ticking}`).status).toBe(0);
  expect(
    command(`range --movers parked --predictors custom --seeds 2 --duration 2 --predictor ${ticking}`).status,
  ).toBe(0);
});

test.each([
  [
    `run duel.json --predictor ${predictor("exits.js", "process.exit(0);")}`,
    "exits.js:3: Error: process.exit() was called",
  ],
  [
    `run duel.json --predictor ${predictor("quits.js", STANDING, "process.exit();")}`,
    "quits.js:1: Error: process.exit()",
  ],
  [
    `run duel.json --predictor ${predictor("later.js", STANDING, "setTimeout(process.exit); await new Promise(() => {});")}`,
    "later.js: Error: process.exit()",
  ],
  [
    `run evade.json --driver ${driver("throws.ts", "(t as any).no.such;", "interface A {\n  a: 1;\n}\n")}`,
    "throws.ts:6: TypeError",
  ],
  [`run evade.json --driver ${importing("fails.ts", "./part", true)}`, "fails.ts, in part.ts:4: Error: no"],
  [`run evade.json --driver ${importing("unparsed.ts", "./broken", true)}`, "broken.ts:3: SyntaxError"],
  [`run evade.json --driver ${importing("lost.ts", "./gone", true)}`, "it imports ./gone, and there is no such file"],
  ["run evade.json --driver still.js", "with a steer() method"],
  ["run evade.json", "give its module with --driver"],
  ["run duel.json --shots duel.json", "would overwrite a file that this run reads"],
  ["run duel.json --shots no/such.csv", "its folder does not exist"],
  ["run duel.json --predictor turn --predictor auto --record two.replay", "keeps one run"],
  ["sweep duel.json", "--set"],
  ["sweep duel.json --set gunner.speed", "Write it as gunner.speed=40:160:20"],
  ["sweep duel.json --set gunner.speed=40:160", "A range is three numbers"],
  ["sweep duel.json --set gunner.speed=40:160:0", "must not be 0"],
  ["sweep duel.json --set gunner.speed=1:5000:0.001", "the most is 1000"],
  ["sweep duel.json --set gunner.speed=0:40:20", "gunner.speed must be at least 1, not 0"],
  ["sweep duel.json --set gunner.speed=40,50 --set seed=1,2", "Only one setting can be swept"],
  ["sweep duel.json --set gunner.predictor=linear,custom", "needs its module"],
  ["sweep duel.json --set seed=1,2 --tank 2", "no gunner in tank 2"],
])("%s exits with 2 and a message", (line, message) => {
  const { status, stdout, stderr } = command(line);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});
