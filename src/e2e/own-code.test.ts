import { execSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, inject, test } from "vitest";
import { BUILT_COMMAND, workFolder } from "./testing/command.ts";
import { lowQuality, openFile, press, saved, savedBy, visit } from "./testing/visit.ts";

const { folder, report } = workFolder();
const finished = (page) => page.waitForSelector("[data-job=done]");
const savedCsv = async (page) => readFileSync(await saved(page, "Save CSV"), "utf8").slice(1);

const DUEL = JSON.stringify({
  version: 1,
  name: "Duel",
  duration: 6,
  tanks: [
    { team: "blue", position: [0, 0], gunner: { reload: 1 } },
    { team: "red", position: [90, 0], invulnerable: true },
  ],
});

const typedDriver = (body) => `import type { DrivenTank, Steering } from "deflection/sim";
export const apiVersion = 1;
export default (tank: DrivenTank) => ({
  steer(): Steering {
    ${body}
  },
});`;

async function write(page, label, text) {
  await page.getByLabel(label).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("a driver in TypeScript gives the same hash, shots and sweep in the page and in the command", async () => {
  const scripts = new Set();
  const prepare = async (page) => {
    await lowQuality(page);
    page.context().on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
  };
  const compilers = () =>
    [...scripts].filter((url) =>
      readFileSync(`dist/site/${url.slice(inject("site").length)}`, "utf8").includes("disableESTransforms"),
    );
  const { page, problems } = await visit("#/sandbox", { prepare });
  await openFile(page, "duel.json", DUEL);
  await press(page, "code");
  await press(page, "driver");
  await write(page, "Driver code", typedDriver("return { speed: 1 + };"));
  expect(compilers()).toEqual([]);
  await page.keyboard.press("Control+Enter");
  await page.getByRole("alert").getByText("driver.js:5: SyntaxError").waitFor();
  expect(compilers()).not.toEqual([]);
  await write(page, "Driver code", typedDriver("return (tank as any).nothing.here;"));
  await page.keyboard.press("Control+Enter");
  await page.getByRole("alert").getByText("driver.js:5: TypeError").waitFor();
  expect(await page.locator(".cm-line.blamed").textContent()).toContain("nothing.here");
  await write(page, "Driver code", typedDriver("return { speed: 8, heading: 40 * tank.incoming().length };"));
  await page.keyboard.press("Control+Enter");
  const hash = await page.getByLabel("Hash").textContent();

  const code = await savedBy(page, () => page.keyboard.press("Control+s"));
  expect(basename(code)).toBe("driver.ts");
  copyFileSync(code, join(folder, "driver.ts"));
  await press(page, "shots");
  copyFileSync(await saved(page, "Save"), join(folder, "duel.json"));
  expect(report(..."run duel.json --driver driver.ts --shots shots.csv".split(" "))).toMatchObject({ hash, shots: 6 });
  await page.waitForSelector('[data-landed="6"]');
  expect(await savedCsv(page)).toBe(readFileSync(join(folder, "shots.csv"), "utf8"));

  await press(page, "compare");
  await press(page, "sweep");
  await enter(page, "Steps", "3");
  await enter(page, "From", "0");
  await press(page, "Run the sweep");
  await page.getByRole("alert").getByText("speed (m/s) must be at least 1, not 0").waitFor();
  await enter(page, "From", "40");
  await enter(page, "Seconds", "12");
  await press(page, "Run the sweep");
  await finished(page);
  const line = (await page.locator("pre.command").textContent()).replace("deflection", `node "${BUILT_COMMAND}"`);
  expect(await savedCsv(page)).toBe(execSync(`${line} --csv`, { cwd: folder, encoding: "utf8" }));

  await press(page, "code");
  await write(page, "Driver code", typedDriver("return {};"));
  await press(page, "compare");
  await page.getByText("Out of date: your driver changed").waitFor();
  expect(problems).toEqual([]);
});

test("a broken predictor costs only its own results, which say when they are stale and outlast a reload", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  await openFile(page, "duel.json", DUEL);
  await openFile(page, "mine.js", "export const apiVersion = 1;\nexport default () => nothing;");
  await press(page, "Run here");
  await page.getByRole("alert").getByText("predictor.js:2: ReferenceError").waitFor();
  await press(page, "compare");
  await enter(page, "Seconds", "4");
  await press(page, "code");
  await press(page, "Against the built-ins");
  await finished(page);
  await page.locator(".result").getByText("predictor.js:2: ReferenceError").waitFor();
  const compared = await savedCsv(page);
  expect(compared).toMatch(/^Duel,1,auto,/m);
  expect(compared).not.toMatch(/^Duel,1,custom,/m);

  await page.reload();
  await press(page, "compare");
  await page.getByText("Run on “Duel” with the gunner of blue 1, for 4 s.").waitFor();
  expect([await savedCsv(page), await page.locator(".stale").count()]).toEqual([compared, 0]);
  await press(page, "Gallery");
  await press(page, "The corner");
  await page.getByText("Out of date: the scene changed").waitFor();

  await press(page, "range");
  await press(page, "Quick run");
  await page.locator("table.range td b").first().waitFor();
  await page.locator(".result").getByText("predictor.js:2: ReferenceError").waitFor();
  for (const worker of page.workers())
    await worker.evaluate(() =>
      setTimeout(() => {
        throw new Error("out of memory");
      }),
    );
  await page.waitForSelector("[data-job=failed]");
  expect(await savedCsv(page)).toMatch(/^parked,direct,/m);
  expect(problems.filter((problem) => !problem.includes("out of memory"))).toEqual([]);
});

test("code that Example replaces can be had back, and another tab's code appears in the editor", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  await press(page, "Pause");
  await press(page, "code");
  await write(page, "Predictor code", "// mine");
  await press(page, "Example");
  await page.reload();
  await press(page, "Pause");
  await press(page, "code");
  await page.getByLabel("Earlier versions").selectOption({ label: "1 line: // mine" });
  await page.getByLabel("Predictor code").getByText("// mine").waitFor();

  // This hears the page, and is heard, as another tab is.
  await page.evaluate(() => {
    const other = new BroadcastChannel("deflection.work");
    other.onmessage = ({ data: [key, text] }) => other.postMessage([key, text.replace("// typed", "// newer")]);
  });
  await write(page, "Predictor code", "// typed");
  await page.getByLabel("Predictor code").getByText("// newer").waitFor();
  expect(problems).toEqual([]);
});
