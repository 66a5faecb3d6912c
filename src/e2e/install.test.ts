import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";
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

function tarball() {
  shell(`npm pack --pack-destination "${scratch}"`, ".");
  return join(
    scratch,
    readdirSync(scratch).find((file) => file.endsWith(".tgz")),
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
import type { PredictorFactory } from "deflection/predictor";
const stay: PredictorFactory = ({ position }) => ({ forecast: () => ({ path: () => position }) });
const shot: Shot = solveExact({ origin: { x: 0, y: 0, z: 0 }, target: { position: { x: 60, y: 0, z: 0 } }, speed: 30, gravity: 0 });
// @ts-expect-error The types are real: a shot has no time until it is known to be ok.
shot.time;
console.log(shot.ok && shot.time, typeof stay);`;

test.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("from %s, the game, the commands and the typed library all work", { timeout: 900_000 }, async (name, source) => {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  shell(`npm install --prefer-offline --no-audit "${source()}"`, project);
  expect(readdirSync(join(project, "node_modules/@babylonjs"))).toEqual(["havok"]);
  expect(existsSync(join(project, "node_modules/deflection/assets/scenario.schema.json"))).toBe(true);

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
  expect(shell("node aim.js", project)).toBe("2 function\n");

  const server = spawn(process.execPath, ["node_modules/.bin/deflection", "--port", "0"], { cwd: project });
  onTestFinished(() => void server.kill());
  const [site] = /http:\S+/.exec(String(await once(server.stdout, "data")));
  const { page, problems } = await visit("#/sandbox", { site, prepare: lowQuality });
  await waitForNumber(page, "tick", 10);
  expect(problems).toEqual([]);
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test.each([
  ["solveCompensated", 5],
  ["solveExact", 5],
  ["solveApex", 5],
  ["solveTimed", 5],
  ["solveDrag", 5.7],
  ["solveRocket", 5.3],
])("%s adds under %d kB gzipped to a bundle", async (solver, limit) => {
  // Inside the package, "deflection" resolves through its own exports.
  const input = `dist/${solver}.js`;
  writeFileSync(input, `import { ${solver} } from "deflection"; window.aim = ${solver};`);
  onTestFinished(() => rmSync(input));
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, rolldownOptions: { input } },
  });
  const bytes = gzipSync(output[0].code).length;
  if (process.env.FIGURES) console.log(solver, bytes);
  expect([bytes > 500, bytes < limit * 1000], `${bytes}`).toEqual([true, true]);
});

test.each(["#/", "#/sandbox", "#/play/first-shots"])(
  "%s shows that it is loading, and draws after at most 1.5 MB gzipped",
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
    expect([shownMeanwhile, bytes > 6e5, bytes <= 1.5e6], `${bytes}`).toEqual([
      expect.stringContaining("Loading"),
      true,
      true,
    ]);
  },
);
