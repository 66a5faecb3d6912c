import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readScenario } from "../scenario/read.ts";
import { commandHelps, commandReference, scenarioReference, typesReference } from "./testing/reference.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
/** Inside the package, "deflection" resolves through its own exports. */
const FOLDER = "dist/examples";

const blocksOf = (language) =>
  PAGES.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
      ([, code], index) => ({
        name: `${page} ${index + 1}`,
        code,
      }),
    ),
  );
const EXAMPLES = blocksOf("ts").map((example, index) => ({ ...example, index }));

let helps = new Map();
let compiled = {};

beforeAll(() => {
  helps = commandHelps();
  mkdirSync(FOLDER, { recursive: true });
  for (const { index, code } of EXAMPLES) writeFileSync(`${FOLDER}/${index}.ts`, `${code}\nexport {};`);
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2022",
    skipLibCheck: true,
    types: ["node", "vite/client"],
  };
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions }));
  compiled = spawnSync(`npx tsc -p ${FOLDER}`, { encoding: "utf8", shell: true });
  cpSync("src/babylon/testing/range.ts", `${FOLDER}/range.js`);
  cpSync("src/e2e/testing/example-world.js", `${FOLDER}/world.js`);
});
afterAll(() => rmSync(FOLDER, { recursive: true }));

test("the reference is that of the schema, the command and the types", async () => {
  await expect(scenarioReference()).toMatchFileSnapshot("../../docs/reference/scenario-format.md");
  await expect(commandReference(helps)).toMatchFileSnapshot("../../docs/reference/command.md");
  await expect(typesReference()).toMatchFileSnapshot("../../docs/reference/types.md");
});

test("the manual's examples type-check against the built package", () => {
  expect(EXAMPLES.length).toBeGreaterThan(12);
  expect([compiled.status, compiled.stdout]).toEqual([0, ""]);
});

// The example that makes a canvas is run in a browser, from the installed package.
test.each(EXAMPLES.filter(({ code }) => !code.includes("document.")))(
  "the example in $name runs",
  ({ index, code }) => {
    const declared = /^declare /m.test(code);
    const script = declared
      ? `const { world, playOn } = await import("./world.js"); Object.assign(globalThis, world); playOn(await import("./${index}.js"));`
      : `await import("./${index}.js");`;
    const words = ["--input-type=module", "-e", `${script} process.exit();`];
    const { status, stderr, stdout } = spawnSync(process.execPath, words, { cwd: FOLDER, encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);
    // An example that prints does so once it has its answer.
    if (code.includes("console.log")) expect(stdout).toMatch(/\d/);
    // A parked tank is always hit. The search must do better than that, even on a run that it never saw.
    if (code.includes("Hit in the search")) expect(Math.max(...stdout.match(/[\d.]+/g))).toBeLessThan(0.8);
  },
);

test("the manual's scenarios, and its single tanks, can be read", () => {
  const blocks = blocksOf("jsonc");
  expect(blocks.length).toBeGreaterThan(1);
  for (const { name, code } of blocks)
    readScenario(code.includes('"version"') ? code : `{ "version": 1, "tanks": [${code}] }`, name);
});

test("every command line in the manual names a real command, and flags that it has", () => {
  const lines = PAGES.flatMap((page) => [
    ...readFileSync(page, "utf8").matchAll(/(?:^npx |`)deflection ([a-z]+)([^`#\n]*)/gm),
  ]);
  expect(lines.length).toBeGreaterThan(15);
  const wrong = lines.filter(
    ([, name, rest]) => !helps.has(name) || rest.match(/--[a-z-]+/g)?.some((flag) => !helps.get(name).includes(flag)),
  );
  expect(wrong.map(([line]) => line)).toEqual([]);
});
