import { execSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { lowQuality, visit, waitForNumber } from "./testing/visit.ts";

const scratch = mkdtempSync(join(tmpdir(), "deflection-install-"));
afterAll(() => rmSync(scratch, { recursive: true }));

// A stranger's shell has none of what npm and the test runner have put in this one.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV|GIT_(DIR|INDEX|WORK))/.test(name),
  ),
);
const shell = (line, cwd) => execSync(line, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

/** A new project that has installed some packages. Each is made once. */
function projectWith(name, ...packages) {
  const project = join(scratch, name);
  if (existsSync(project)) return project;
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  shell(`npm install --prefer-offline --no-audit "${packages.join('" "')}"`, project);
  return project;
}

const fromTarball = () => projectWith("a tarball", inject("tarball"));

function withBabylon() {
  const { version } = JSON.parse(readFileSync("node_modules/@babylonjs/core/package.json", "utf8"));
  return projectWith("with Babylon", inject("tarball"), `@babylonjs/core@${version}`);
}

/** A digest of each file of the installed package, by its path. */
function installedFiles(project) {
  const folder = join(project, "node_modules/deflection");
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [
      path,
      createHash("sha256")
        .update(readFileSync(join(folder, path)))
        .digest("hex"),
    ]),
  );
}

/** A repository of the checkout as it is now, committed or not. */
function gitUrl() {
  const repository = join(scratch, "repository");
  for (const entry of readdirSync(".").filter((name) => ![".git", "node_modules", "dist"].includes(name)))
    cpSync(entry, join(repository, entry), { recursive: true });
  shell(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm test",
    repository,
  );
  return `git+${pathToFileURL(repository)}`;
}

const PROGRAM = `
import { type Shot, solveExact } from "deflection";
import { createGunner } from "deflection/gunner";
import type { PredictorFactory } from "deflection/predictor";
import { type DriverFactory, runScenario, type ShotReport } from "deflection/sim";
const stay: PredictorFactory = ({ position }) => ({ forecast: () => ({ path: () => position }) });
const shot: Shot = solveExact({ origin: { x: 0, y: 0, z: 0 }, target: { position: { x: 60, y: 0, z: 0 } }, speed: 30, gravity: 0 });
// @ts-expect-error The types are real: a shot has no time until it is known to be ok.
shot.time;
const here = { x: 0, y: 0, z: 0 };
const targets = [{ id: "creep", position: { x: 0, y: 0, z: 20 }, velocity: here }];
const target: string | null = createGunner({ speed: 40 }).update(0.1, { position: here, targets }).target;
const flee: DriverFactory = (tank) => ({ steer: () => ({ heading: 90, speed: tank.topSpeed }) });
const tanks = [{ team: "a", position: [0, 0], gunner: {} }, { team: "b", position: [0, 90], driver: { kind: "custom" } }];
const heard: ShotReport[] = [];
const report = await runScenario({ version: 1, duration: 6, tanks }, { onShot: (each) => heard.push(each), predictor: stay, driver: flee });
// @ts-expect-error So are these.
report.tanks[0].hitRate;
console.log(shot.ok && shot.time, typeof stay, target, report.shots, heard.length);`;

const BABYLON_PROGRAM = `
import { GunnerBehavior } from "deflection/babylon";
import { Range, routeTrial } from "./range.js";
import { FRAME_RATES, ROUTES } from "./routes.js";
const trial = routeTrial(GunnerBehavior, ROUTES["zig-zag there and back"], FRAME_RATES["an uneven rate"]());
const range = new Range(GunnerBehavior);
const target = range.ball();
range.box();
const gunner = range.gunner({ targets: () => [target], overlay: true });
range.run(3);
console.log(JSON.stringify({ trial, behindWall: [range.shots.length, gunner.aim.hold] }));
process.exit();`;

test("from a git URL, the package builds itself into the tarball's very files, and its command runs", () => {
  const project = projectWith("a git URL", gitUrl());
  expect(readdirSync(join(project, "node_modules/@babylonjs"))).toEqual(["havok"]);
  expect(installedFiles(project)).toEqual(installedFiles(fromTarball()));
  expect(JSON.parse(shell("npx --no-install deflection run crossing-patrol --json", project)).hits).toBe(30);
});

test("from a tarball, the game, the commands and the typed library all work", async () => {
  const project = fromTarball();
  expect(readdirSync(join(project, "node_modules/@babylonjs"))).toEqual(["havok"]);
  expect(readdirSync(join(project, "node_modules/deflection/assets"))).toContain("scenario.schema.json");

  const report = (words) => JSON.parse(shell(`npx --no-install deflection ${words} --json`, project));
  expect(report("run crossing-patrol").hits).toBe(30);
  const own = "--predictor node_modules/deflection/assets/example-predictor.js";
  expect(
    report(`range --movers parked --predictors linear --seeds 1 --duration 6 ${own}`).results.map(({ rate }) => rate),
  ).toEqual([1, 1]);
  expect(report("bench --gunners 50").results[0]).toMatchObject({
    gunners: 50,
    tickMs: { median: expect.any(Number) },
  });

  writeFileSync(join(project, "aim.ts"), PROGRAM);
  shell(`node "${resolve("node_modules/typescript/bin/tsc")}" --strict --module nodenext aim.ts`, project);
  expect(shell("node aim.js", project)).toBe("2 function creep 3 3\n");

  writeFileSync(join(project, "pace.ts"), "export const pace: number = 7;");
  writeFileSync(
    join(project, "evader.ts"),
    'import { pace } from "./pace.js"; export const apiVersion = 1; export default (): object => ({ steer: () => ({ speed: pace }) });',
  );
  const swept = report("sweep corner --set gunner.speed=60:90:30 --duration 6 --driver evader.ts");
  expect(swept.results.map(({ value, shots }) => [value, shots])).toEqual([
    [60, 3],
    [90, 3],
  ]);

  const server = spawn(process.execPath, ["node_modules/.bin/deflection", "--port", "0"], { cwd: project });
  onTestFinished(() => void server.kill());
  const [site] = /http:\S+/.exec(String(await once(server.stdout, "data")));
  const { page, problems } = await visit("#/sandbox", { site, prepare: lowQuality });
  await waitForNumber(page, "tick", 10);
  expect(problems).toEqual([]);
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("installed beside Babylon, the behavior hits a repeating route and holds fire behind a wall", () => {
  const project = withBabylon();
  // The tests' helpers have no types to strip.
  cpSync("src/babylon/testing/range.ts", join(project, "range.js"));
  const routes = readFileSync("src/gunner/testing/routes.ts", "utf8");
  writeFileSync(join(project, "routes.js"), routes.replace("../../ballistics/index.ts", "deflection"));
  writeFileSync(join(project, "main.js"), BABYLON_PROGRAM);
  const { trial, behindWall } = JSON.parse(shell("node main.js", project));
  expect(trial.shots).toBeGreaterThan(20);
  expect(trial.rate).toBe(1);
  expect(behindWall).toEqual([0, "arc-blocked"]);

  // The example's source comes with the package, and type-checks as the reader's own files.
  cpSync(join(project, "node_modules/deflection/src/examples"), join(project, "example"), { recursive: true });
  writeFileSync(join(project, "url.d.ts"), 'declare module "*?url" { const url: string; export default url; }');
  const flags =
    "--strict --noEmit --skipLibCheck --module preserve --target es2022 --allowImportingTsExtensions --erasableSyntaxOnly";
  shell(`node "${resolve("node_modules/typescript/bin/tsc")}" ${flags} url.d.ts example/tower-defence.ts`, project);
});

test("the README's turret fires in a new Vite project, on its dev server", async () => {
  const project = withBabylon();
  const [, program] = /```ts\n(.*?)```/s.exec(readFileSync("README.md", "utf8"));
  writeFileSync(join(project, "main.ts"), `${program}\nObject.assign(window, { scene });`);
  writeFileSync(
    join(project, "index.html"),
    '<link rel="icon" href="data:,"><div id="notice" hidden></div><script type="module" src="main.ts"></script>',
  );
  const server = await createServer({
    root: project,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  const { page, problems } = await visit("", { site: (await server.listen()).resolvedUrls.local[0] });
  await page.waitForFunction(() => {
    const creep = window.scene?.getMeshByName("creep");
    return window.scene?.meshes.some(
      ({ name, position }) => name === "shell" && position.subtract(creep.position).length() < 1.5,
    );
  });
  expect(problems).toEqual([]);
});

test.each([
  ["{ solveCompensated }", "deflection", 5],
  ["{ solveExact }", "deflection", 5],
  ["{ solveApex }", "deflection", 5],
  ["{ solveTimed }", "deflection", 5],
  ["{ solveDrag }", "deflection", 5.7],
  ["{ solveRocket }", "deflection", 5.3],
  ["*", "deflection", 18],
  ["{ createTracker }", "deflection/gunner", 26],
  ["{ createGunner }", "deflection/lean", 46],
  ["{ createGunner }", "deflection/gunner", 64],
  ["*", "deflection/gunner", 68],
  ["*", "deflection/babylon", 78],
])("%s from %s adds under %d kB gzipped to a bundle, Babylon apart", async (names, entry, limit) => {
  // Inside the package, "deflection" resolves through its own exports.
  const input = "dist/entry.js";
  const [imported, used] = names === "*" ? ["* as all", "all"] : [names, names];
  writeFileSync(input, `import ${imported} from "${entry}"; window.used = ${used};`);
  onTestFinished(() => rmSync(input));
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, rolldownOptions: { input, external: /^@babylonjs/ } },
  });
  const bytes = gzipSync(output[0].code).length;
  if (process.env.FIGURES) console.log(names, entry, bytes);
  expect(bytes).toBeGreaterThan(500);
  expect(bytes).toBeLessThan(limit * 1000);
});

test.each(["#/", "#/sandbox", "#/play/first-shots"])(
  "%s shows that it is loading, and draws after at most 1.6 MB gzipped",
  async (route) => {
    const fetched = new Set();
    let shownMeanwhile = "";
    const prepare = async (page) => {
      await lowQuality(page);
      page
        .context()
        .on("request", (request) =>
          fetched.add(new URL(request.url()).pathname.slice(new URL(inject("site")).pathname.length) || "index.html"),
        );
      await page.context().route("**/*.wasm", async (request) => {
        shownMeanwhile = await page.locator("#notice:visible").textContent();
        await request.continue();
      });
    };
    await visit(route, { prepare });
    const bytes = [...fetched].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`)).length, 0);
    if (process.env.FIGURES) console.log(route, bytes);
    expect(shownMeanwhile).toContain("Loading");
    expect(bytes).toBeGreaterThan(6e5);
    expect(bytes).toBeLessThanOrEqual(1.6e6);
  },
);
