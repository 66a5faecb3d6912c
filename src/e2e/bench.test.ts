import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { battleOf, USUAL_LOAD } from "../bench/scale/scene.ts";
import { arcLayer } from "../view/overlay/aim.ts";
import { workFolder } from "./testing/command.ts";
import { serve } from "./testing/room.ts";
import {
  countColours,
  lowQuality,
  press,
  readNumber,
  saved,
  visit,
  waitForFrames,
  waitForNumber,
} from "./testing/visit.ts";

const { command, folder, report } = workFolder();
const bench = (...words) => command("bench", ...words);
const timing = { median: expect.any(Number), p99: expect.any(Number) };

test("the built command reports each battle as JSON, CSV and a table, with one hash", () => {
  const short = ["--gunners", "60", "--duration", "1"];
  const { version, results } = JSON.parse(
    bench(...short, "--bodies", "keyframed,dynamic", "--repeats", "2", "--json").stdout,
  );
  const figures = { gunners: 60, tickMs: timing, havokStepMs: timing, bareStepMs: timing };
  expect({ version, results }).toMatchObject({
    version: 1,
    results: [
      { bodies: "keyframed", ...figures },
      { bodies: "dynamic", ...figures },
    ],
  });
  const { hash, hits, shellsInFlight } = results[1];
  expect(hits).toBeGreaterThan(0);
  expect(shellsInFlight).toBeGreaterThan(0);
  const [heading, row] = bench(...short, "--repeats", "1", "--csv")
    .stdout.split("\n")
    .map((line) => line.split(","));
  expect([row[heading.indexOf("hash")], row[heading.indexOf("version")]]).toEqual([hash, "1"]);
  expect(bench(...short, "--repeats", "1").stdout).toMatch(new RegExp(`60 dynamic .* ${hash}`));
});

const THREADS = Math.min(2, availableParallelism());

test("a large battle has one hash on one thread and on two, in bench and in run, and the report says how many", () => {
  const [one, two] = JSON.parse(
    bench(..."--gunners 1000 --duration 1 --repeats 1 --threads 1,2 --json".split(" ")).stdout,
  ).results;
  expect([one.threads, two.threads, two.hash]).toEqual([1, 2, one.hash]);

  const file = join(folder, "battle.json");
  writeFileSync(file, JSON.stringify({ ...battleOf(USUAL_LOAD), duration: 1 }));
  // Recorded with a core to spare, and checked on one thread.
  const { hash } = report("run", file, "--record", `${file}.replay`);
  expect(report("replay", `${file}.replay`)).toMatchObject({ hash, verified: true });
});

test("the served page steps Havok in a second thread, to Node's hash, and a static host's says why it cannot", async () => {
  const { page: plain } = await visit("#/bench", { prepare: lowQuality });
  await plain.getByText("does not let threads share memory").waitFor();
  await plain.close();

  const { site } = await serve();
  const { page, problems } = await visit("#/bench", { site, prepare: lowQuality });
  await page.getByText(THREADS > 1 ? "on two threads" : "has one core").waitFor();
  await waitForNumber(page, "tick", 20);
  await press(page, "Sweep up to 1,000 gunners");
  await page.waitForSelector("[data-sweep=ended]");
  const { results } = JSON.parse(readFileSync(await saved(page, "Save JSON"), "utf8"));
  const [{ hash }] = JSON.parse(
    bench("--gunners", "1000", "--repeats", "1", "--threads", "1", "--json").stdout,
  ).results;
  expect(results).toMatchObject([{ threads: 1 }, { threads: THREADS, hash }]);
  expect(problems).toEqual([]);
});

test.each([
  [["--threads", "3"], 'There is no "3"'],
  [["--gunners", "1000,lots"], "whole number from 50 to 50000"],
  [["--bodies", "keyframe"], 'did you mean "keyframed"?'],
  [["--search", "--gunners", "100"], "cannot be used with"],
  [["--battle", "mixd"], 'did you mean "mixed"?'],
  [["--baseline"], "In a checkout"],
])("bench %j is refused", (words, message) => {
  expect(bench(...words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("the baseline and its Babylon are in no part of the build", () => {
  const scripts = inject("packedFiles").filter((file) => file.startsWith("dist/") && file.endsWith(".js"));
  expect(scripts.length).toBeGreaterThan(5);
  expect(readFileSync("src/bench/scale/baseline/world.ts", "utf8")).toContain("NullEngine");
  expect(scripts.filter((file) => readFileSync(file, "utf8").includes("NullEngine"))).toEqual([]);
});

test("the page draws 10,000 gunners and their arcs in at most 60 calls, and its sweep gives Node's hash", async () => {
  const prepare = async (page) => {
    await page.setViewportSize({ width: 800, height: 450 });
    await page.addInitScript(() => {
      window.draws = [];
      for (const name of ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced"]) {
        const draw = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...given) {
          window.draws.push({
            lines: given[0] === this.LINE_STRIP,
            copies: name.endsWith("Instanced") ? given.at(-1) : 1,
          });
          return draw.apply(this, given);
        };
      }
    });
  };
  const { page, problems } = await visit("#/bench", { prepare });
  const slider = page.getByRole("slider", { name: "Gunners" });
  await slider.fill("13");
  await page.getByRole("button", { name: "Sweep up to 10,000 gunners" }).waitFor();
  await waitForNumber(page, "tick", 20);
  await page.getByRole("status").getByText("Slowed to").waitFor();
  const oneFrame = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      window.draws = [];
      await new Promise(requestAnimationFrame);
      return window.draws;
    });
  const draws = await oneFrame();
  expect(draws.length).toBeLessThanOrEqual(60);
  expect(Math.max(...draws.map(({ copies }) => copies))).toBeGreaterThan(9000);
  expect(draws.find(({ lines }) => lines).copies).toBeGreaterThan(100);
  await page.getByLabel("All arcs").uncheck();
  await waitForFrames(page, 1);
  expect((await oneFrame()).filter(({ lines }) => lines)).toEqual([]);

  const savedReport = async () => JSON.parse(readFileSync(await saved(page, "Save JSON"), "utf8"));
  await press(page, "Sweep up to 10,000 gunners");
  await page.getByRole("table").waitFor();
  await press(page, "Cancel");
  expect((await savedReport()).partial).toBe(true);

  await page.getByRole("textbox", { name: "Gunners" }).fill("60");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sweep up to 60 gunners" }).click();
  await page.waitForSelector("[data-sweep=ended]");
  await page.getByLabel("Terrain").selectOption("hills");
  await page.reload();
  await page.getByText("Out of date: the battle changed").waitFor();
  await page.getByText("Run on up to 60 gunners (dynamic), 5 s each.").waitFor();
  expect(await page.getByLabel("All arcs").isChecked()).toBe(false);
  const { results, partial } = await savedReport();
  const [inPage] = results;
  expect(partial).toBeUndefined();
  const [inNode] = JSON.parse(bench("--gunners", "60", "--repeats", "1", "--json").stdout).results;
  expect(inPage).toMatchObject({ hash: inNode.hash, shots: inNode.shots, tickMs: timing });
  await page.getByRole("cell", { name: `${(100 * inNode.hitRate).toFixed(1)}%` }).waitFor();
  expect(problems).toEqual([]);

  await waitForNumber(page, "tick", 5);
  await press(page, "Pause");
  await page.workers()[0].evaluate(() =>
    setTimeout(() => {
      throw new Error("out of memory");
    }),
  );
  await press(page, "Play");
  await page.getByRole("alert").getByText("out of memory").waitFor();
});

test("a click follows a gunner of the mixed battle, even in a pause, and the squad is timed beside a hand-written turret", async () => {
  const { page, problems } = await visit("#/bench", { prepare: lowQuality });
  await page.getByRole("textbox", { name: "Gunners" }).fill("200");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Battle" }).selectOption("mixed");
  expect(await page.getByLabel("Terrain").inputValue()).toBe("hills");
  await waitForNumber(page, "tick", 240);
  const arcPixels = async () => (await countColours(page))[arcLayer.colour] ?? 0;

  // The pause falls on no set tick, and at some ticks little of the middle gunner's arc can be seen.
  let before = 0;
  for (let pauses = 1; ; pauses++) {
    await press(page, "Pause");
    before = await arcPixels();
    const paused = await readNumber(page, "tick");
    await press(page, "Follow");
    await waitForNumber(page, "tick", paused + 1);
    await waitForFrames(page, 6);
    if ((await arcPixels()) > before + 20) break;
    expect(pauses, "pauses in which no arc was drawn").toBeLessThan(8);
    await press(page, "Let go");
    await press(page, "Play");
    await waitForNumber(page, "tick", paused + 90);
  }
  await page.getByText("Flight time").waitFor();
  const tank = await readNumber(page, "followed");
  await page.keyboard.press("1");
  await expect.poll(arcPixels, { timeout: 60_000 }).toBeLessThan(before + 20);
  // Following a tank puts it in the middle of the canvas, where a click must then find it again.
  await page.keyboard.press("Escape");
  await page.waitForSelector("[data-followed]", { state: "detached" });
  await page.mouse.click(512, 288);
  expect(await readNumber(page, "followed")).toBe(tank);

  await press(page, "Time the library's squad");
  const gunsHit = async (name) =>
    Number.parseFloat(await page.getByRole("row", { name }).locator("td").first().textContent());
  expect(await gunsHit("by hand")).toBeGreaterThan(95);
  expect(await gunsHit("squad, paths")).toBeGreaterThan(await gunsHit("squad, linear"));
  await press(page, "Cancel");
  expect(problems).toEqual([]);
});

test("the range keeps what it has finished through Space, a double click on Cancel, Escape and a reload, and carries on", async () => {
  const { page, problems } = await visit("#/range");
  const cells = page.locator("table.range td b");
  await page.getByRole("button", { name: "Quick run" }).press("Space");
  await cells.nth(1).waitFor();
  await page.keyboard.press("Space");
  expect(await cells.count()).toBeGreaterThan(1);
  await page.getByRole("button", { name: "Cancel" }).dblclick();
  await page.waitForSelector("[data-job=cancelled]");
  const finished = await cells.allTextContents();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Firing range" }).click();
  await page.reload();
  await page.getByText("Run on 1 seed of 90 s.").waitFor();
  expect([await cells.allTextContents(), await page.locator("table.range small").count()]).toEqual([finished, 0]);
  await press(page, "Carry on");
  expect(await cells.count()).toBeGreaterThanOrEqual(finished.length);
  await cells.nth(finished.length).waitFor();
  expect(problems).toEqual([]);
});

test("a bench whose worker dies says so, and blames neither the drawing nor the page", async () => {
  const { page } = await visit("#/bench", { prepare: lowQuality });
  await waitForNumber(page, "tick", 3);
  await page.workers()[0].evaluate(() =>
    setTimeout(() => {
      throw new Error("out of memory");
    }),
  );
  expect(await page.getByRole("alert").textContent()).toMatch(/out of memory.*Restart it/);
  expect(await page.getByText("Slowed to").allTextContents()).toEqual([]);
  expect(await page.locator("#notice:visible").allTextContents()).toEqual([]);
});
