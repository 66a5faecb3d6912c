import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

/** The packages that a built file loads, directly or through the files that it imports. */
function packagesBehind(file, seen = new Set()) {
  if (seen.has(file)) return [];
  seen.add(file);
  const imports = [...readFileSync(file, "utf8").matchAll(/(?:\bfrom |\bimport ?\(?)"(.+?)"/g)].map(
    (match) => match[1],
  );
  return imports.flatMap((name) => (name.startsWith(".") ? packagesBehind(join(dirname(file), name), seen) : [name]));
}

const ENTRIES = JSON.parse(readFileSync("package.json", "utf8")).exports;

test.each([".", "./gunner", "./predictor"])("the entry %s imports nothing but its own files", (entry) => {
  expect(packagesBehind(ENTRIES[entry].default)).toEqual([]);
});

test("the Babylon entry imports only single files of Babylon's, and none of its physics engine", () => {
  const packages = packagesBehind(ENTRIES["./babylon"].default);
  expect(packages.length).toBeGreaterThan(5);
  expect(packages.filter((name) => !/^@babylonjs\/core\/.+(?<!index)\.js$/.test(name))).toEqual([]);
  // That file holds only enums.
  expect(packages.filter((name) => /Physics/.test(name) && !name.endsWith("/IPhysicsEnginePlugin.js"))).toEqual([]);
});

test("the example imports only the public entries, Babylon and Havok", () => {
  const files = readdirSync("src/examples");
  const source = files.map((file) => readFileSync(`src/examples/${file}`, "utf8")).join("\n");
  const named = [...source.matchAll(/^import [^"]*"(.+?)"/gm)].map((match) => match[1]);
  const imports = named.filter((name) => !files.includes(name.replace("./", "")));
  expect(imports).toContain("deflection/babylon");
  const entries = Object.keys(ENTRIES).map((entry) => entry.replace(".", "deflection"));
  expect(imports.filter((name) => !entries.includes(name) && !name.startsWith("@babylonjs/"))).toEqual([]);
});

const EVERY_OPTION = "...engines.cannon(), gravity: v(0.5, -9.1, 1.1), maxTime: 30.5, minHeight: -0.5";
const AIR = "drag: 0.002, wind: v(6.1, 0, -3),";
const FORCES = { solveDrag: AIR, solveRocket: `thrust: 20.5, ${AIR}` };
const calls = ["solveCompensated", "solveExact", "solveApex", "solveTimed", "solveDrag", "solveRocket"].flatMap(
  (solver) => [
    [solver, ""],
    [solver, EVERY_OPTION],
  ],
);

test.each([...calls, ["solveRocket", "drag: 0"]])(
  "%s allocates nothing when given a solution to fill, with {%s}",
  (solver, more) => {
    const script = `
    import { ${solver} as solve, createSolution, engines } from "deflection";
    const v = (x, y, z) => ({ x, y, z });
    const options = { origin: v(0.5, 2.4, 1), target: { position: v(150.1, 1, 3.3), velocity: v(1.1, 0, 8.2) }, speed: 60.5,
      time: 3.1, maxApex: 5.1, ${FORCES[solver] ?? ""} barrelLength: 4.1, integratorStep: 1 / 240, ${more} };
    function bytesEach(out) {
      let least = Infinity;
      for (let round = 0; round < 100; round++) {
        gc({ type: "minor" });
        const before = process.memoryUsage().heapUsed;
        for (let call = 0; call < 1000; call++) globalThis.kept = solve(options, out);
        const grown = process.memoryUsage().heapUsed - before;
        if (grown >= 0) least = Math.min(least, grown / 1000);
      }
      return least;
    }
    console.log(JSON.stringify([bytesEach(createSolution()), bytesEach()]));`;
    // A young generation with room for a whole round, so that no collection hides its garbage.
    const flags = "--expose-gc --min-semi-space-size=8 --no-concurrent-recompilation --input-type=module";
    const [reused, fresh] = JSON.parse(execSync(`node ${flags}`, { input: script, encoding: "utf8" }));
    expect(reused).toBeLessThan(2);
    expect(fresh).toBeGreaterThan(100);
  },
);
