import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, inject, test } from "vitest";
import {
  hurried,
  lowQuality,
  openFile,
  press,
  readNumber,
  saved,
  savedBy,
  sceneName,
  visit,
  waitForNumber,
} from "./testing/visit.ts";

const sandbox = (route = "") => visit(`#/sandbox${route}`, { prepare: lowQuality });
const score = async (page) => (await readNumber(page, "hits")) / (await readNumber(page, "landed"));
const finished = (page) => page.waitForSelector("[data-job=done]");
const rateOf = async (page, entrant) =>
  Number(await page.locator(`[data-entrant="${entrant}"]`).getAttribute("data-rate"));
const figure = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();

async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
}

test("a miss at the corner is put down to prediction, and auto raises the rate", async () => {
  const { page, problems } = await sandbox();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Gallery");
  await press(page, "The corner");
  await page.getByLabel("Speed", { exact: true }).getByRole("button", { name: "8×" }).click();
  await waitForNumber(page, "landed", 25);
  expect(await score(page)).toBeLessThan(0.6);

  await press(page, "shots");
  await page
    .getByRole("button", { name: /: miss$/ })
    .first()
    .click();
  expect(await page.getByLabel("Inspector").textContent()).toMatch(/^Missed by [\d.]+ m.*Prediction caused it/);
  await press(page, "Copy the library call");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("const shot = solveCompensated({");

  await press(page, "gunner");
  await page.getByLabel("Predictor").selectOption("auto");
  await press(page, "Play");
  await page.getByText("Virtual shots that hit").waitFor();
  await waitForNumber(page, "landed", 25);
  expect(await score(page)).toBeGreaterThan(0.8);
  expect(problems).toEqual([]);
});

test("a predictor is written, broken, fixed and compared, and its text survives", async () => {
  const { page, problems } = await sandbox("/corner");
  const editor = page.getByLabel("Predictor code");
  const run = async (body) => {
    await editor.click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(
      `export const apiVersion = 1;\nexport default (t) => ({ forecast() {\n${body}\n} });`,
    );
    await page.keyboard.press("Control+Enter");
  };
  const lead =
    "return { path: (s) => ({ x: t.position.x + t.velocity.x * s, y: 1, z: t.position.z + t.velocity.z * s }) };";
  await press(page, "code");
  await run(lead);
  await page.getByText("blue 1: custom").waitFor();
  await hurried(page, () => waitForNumber(page, "hits", 1));

  await run("return t.nothing.here;");
  await page.getByRole("alert").getByText("predictor.js:3: TypeError").waitFor();
  expect(await page.locator(".cm-line.blamed").textContent()).toContain("t.nothing.here");
  await run("for (;;);");
  await page.getByRole("alert").getByText("Is there an endless loop?").waitFor();

  await page.reload();
  await press(page, "Open the code");
  expect(await editor.textContent()).toContain("for (;;);");
  await run(lead);
  await hurried(page, () => waitForNumber(page, "hits", 1));
  await press(page, "Pause");
  await press(page, "Against the built-ins");
  await finished(page);
  const [custom, linear, auto] = await Promise.all(["custom", "linear", "auto"].map((name) => rateOf(page, name)));
  expect(Math.abs(custom - linear)).toBeLessThan(0.05);
  expect(auto).toBeGreaterThan(custom + 0.3);
  expect(readFileSync(await saved(page, "Save CSV"), "utf8").match(/^The corner,1,custom,/gm)).toHaveLength(60);
  expect(problems).toEqual([]);
});

test("a scene built by dragging gives one hash from its link in a clean browser and from its file in the command", async () => {
  const { page, problems } = await sandbox();
  await press(page, "Gallery");
  await press(page, "My scene");
  await page.getByText("blue 1: linear").waitFor();
  await waitForNumber(page, "tick", 1);
  await press(page, "Pause");
  await press(page, "Restart");
  await page.waitForSelector('[data-tick="0"]');
  for (const [tool, ...spots] of [
    ["+ Target", [640, 250]],
    ["+ Waypoint", [560, 205], [690, 200]],
    ["+ Obstacle", [300, 380]],
  ]) {
    await press(page, tool);
    for (const spot of spots) await page.mouse.click(...spot);
    await page.waitForSelector('[data-tick="1"]');
    await page.keyboard.press("Escape");
  }
  const placed = JSON.parse(readFileSync(await saved(page, "Save"), "utf8"));

  const flight = await figure(page, "Flight time");
  await drag(page, [640, 247], [590, 300]);
  // The button is still down, and the arc has followed.
  await expect.poll(() => figure(page, "Flight time"), { timeout: 200_000 }).not.toBe(flight);
  await page.mouse.up();
  await page.waitForSelector('[data-tick="1"]');
  await drag(page, [300, 365], [350, 330]);
  await page.mouse.up();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+z");
  await press(page, "settings");
  await enter(page, "Duration", "-1");
  await page.getByText("duration must be at least 0, not -1").waitFor();
  expect(await page.getByLabel("Duration").inputValue()).toBe("-1");
  await enter(page, "Duration", "7,5");

  await page.reload();
  const file = await saved(page, "Save");
  const built = JSON.parse(readFileSync(file, "utf8"));
  const [before, after] = [placed, built].map(({ tanks, world }) => [
    tanks[1].position,
    tanks[1].driver.waypoints[2],
    world.obstacles[0].center,
  ]);
  expect(built.duration).toBe(7.5);
  for (const [index, point] of after.entries()) expect(point).not.toEqual(before[index]);
  const { hash, shots } = JSON.parse(execFileSync(process.execPath, ["dist/cli/main.js", "run", file, "--json"]));
  expect(shots).toBeGreaterThan(2);

  await press(page, "Link");
  const link = await page.getByLabel("Address").inputValue();
  expect(problems).toEqual([]);
  await page.close();
  const clean = await visit(link.slice(inject("site").length), { prepare: lowQuality });
  expect(await clean.page.getByLabel("Hash").textContent()).toBe(hash);

  await clean.page.goto(link.slice(0, -9));
  expect(await clean.page.getByRole("alert").textContent()).toContain("This link is cut off or damaged");
  expect(await sceneName(clean.page)).toBe("My scene");
});

test("the overlay and the panels follow a gunner far down a crowd's file", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  const idle = (_, n) => ({
    team: "blue",
    position: [8 * (n % 20) - 300, 9 * Math.floor(n / 20)],
    gunner: { maxRange: 1 },
  });
  const fight = [
    { team: "blue", position: [0, 0], gunner: {} },
    { team: "red", position: [0, 80], invulnerable: true },
  ];
  await openFile(
    page,
    "crowd.json",
    JSON.stringify({ version: 1, name: "Crowd", tanks: [...Array.from({ length: 300 }, idle), ...fight] }),
  );
  await page.getByText("No enemy in range").first().waitFor();
  await hurried(page, () => waitForNumber(page, "tick", 120));
  const follow = page.getByLabel("Follow the tank with this number");
  await follow.fill("301");
  await follow.press("Enter");
  // Its first shot had landed before it was followed.
  await hurried(page, () => waitForNumber(page, "hits", 1));
  await page.getByText("Flight time").waitFor();
  await follow.fill("302");
  await follow.press("Enter");
  await page.getByText("There is no gunner in tank 302").waitFor();
  expect(problems).toEqual([]);
});

test("names stay text in the page and in a sweep's CSV, and a job can be cancelled", async () => {
  const { page, problems } = await sandbox();
  const tanks = [
    { team: "<b>x</b>", position: [0, 0], gunner: {} },
    { team: "red", position: [0, 90] },
  ];
  await openFile(page, "names.json", JSON.stringify({ version: 1, name: "=1+1", description: "<b>x</b>", tanks }));
  await page.getByText("<b>x</b> 1: linear").waitFor();
  await press(page, "Pause");
  expect(await page.locator("b", { hasText: /^x$/ }).count()).toBe(0);
  await press(page, "compare");
  await press(page, "sweep");
  await page.getByLabel("Setting", { exact: true }).selectOption("dispersion");
  await enter(page, "Steps", "2");
  await page.getByLabel("Invulnerable").check();
  await press(page, "Run the sweep");
  await finished(page);
  const [heading, steady, scattered] = readFileSync(await saved(page, "Save CSV"), "utf8").split("\n");
  expect([heading, steady]).toEqual([
    expect.stringMatching(/^\uFEFFscene,seed,setting,value,shots,hits/),
    expect.stringMatching(/^"'=1\+1",1,gunner.dispersion,0,30,30,/),
  ]);
  expect(Number(scattered.split(",")[5])).toBeLessThan(20);

  await press(page, "range");
  await press(page, "Full run");
  await press(page, "Cancel");
  await page.waitForSelector("[data-job=cancelled]");
  await expect.poll(() => page.workers().length, { timeout: 200_000 }).toBe(1);
  expect(problems).toEqual([]);
});

test("a planted bug misses until it is switched off", async () => {
  const { page, problems } = await sandbox();
  await press(page, "bugs");
  await press(page, "Show: Wrong gravity");
  await page.getByText("Pass the gravity that the shell really has").waitFor();
  await hurried(page, () => waitForNumber(page, "landed", 2));
  expect(await readNumber(page, "hits")).toBe(0);
  await page.getByRole("checkbox", { name: "Wrong gravity" }).click();
  await hurried(page, () => waitForNumber(page, "hits", 1));
  expect(problems).toEqual([]);
});

test("a drive begun after the run's end is kept whole, through scrubbing, an edit and a reload", async () => {
  const { page, problems } = await sandbox();
  const tanks = [
    { team: "blue", position: [0, 0], gunner: { reload: 0.5 } },
    { team: "red", position: [90, 0], invulnerable: true },
  ];
  await openFile(page, "short.json", JSON.stringify({ version: 1, name: "Short", duration: 1, tanks }));
  await page.getByLabel("Hash").waitFor();
  await press(page, "Drive");
  await page.getByLabel("Hash").waitFor({ state: "detached" });
  await page.getByLabel("Hash").waitFor();
  await press(page, "settings");
  await enter(page, "Duration", "600");

  await page.getByLabel("Hash").waitFor({ state: "detached" });
  await hurried(page, () => waitForNumber(page, "tick", 120));
  await press(page, "Drive");
  await page.keyboard.down("s");
  const drivenTo = (await readNumber(page, "tick")) + 300;
  await hurried(page, () => waitForNumber(page, "tick", drivenTo));
  await page.getByLabel("Timeline").fill("1");
  await page.keyboard.up("s");
  await press(page, "Drive");
  await enter(page, "Seed", "2");
  await page.reload();
  await press(page, "compare");
  const [, latest, first] = await page.getByLabel("Motion").getByRole("option").allTextContents();
  expect(first).toMatch(/^Your drive of [1-3] s as red 2 in “Short”/);
  await page.getByLabel("Motion").selectOption({ label: latest });
  await press(page, "Run the comparison");
  await finished(page);
  const rows = readFileSync(await saved(page, "Save CSV"), "utf8").match(/^Short,2,direct,.*/gm);
  const times = rows.map((row) => Number(row.split(",")[3]));
  expect(times[0]).toBeGreaterThanOrEqual(2);
  expect(times.length).toBeGreaterThanOrEqual(6);
  // Undriven, this target stands still and is never missed.
  expect(await rateOf(page, "direct")).toBe(0);
  expect(problems).toEqual([]);
});

test("the editor flies, sizes and arms a tank, and warns of a start inside an obstacle", async () => {
  const { page, problems } = await sandbox("/corner");
  await press(page, "Pause");
  await press(page, "settings");
  await page.getByLabel("Settings of").selectOption("tank 1");
  await page.getByLabel("Flying").check();
  await enter(page, "Position y", "40");
  await enter(page, "Size length", "2");
  await page.getByLabel("Settings of").selectOption("tank 0");
  await page.getByRole("group", { name: "Targets" }).getByLabel("ground").uncheck();
  await page.getByLabel("Weapon", { exact: true }).selectOption("mortar");
  await press(page, "+ Obstacle");
  await page.mouse.click(500, 300);
  await page.getByLabel("Look").selectOption("tower");
  await enter(page, "Center x", "0");
  await enter(page, "Center z", "0");
  await page.getByText("Warning: blue 1 starts inside obstacle 1.").waitFor();

  // Ctrl+S in a box saves what is being typed.
  await page.getByLabel("Health").fill("30");
  const file = await savedBy(page, () => page.keyboard.press("Control+s"));
  const { tanks, world } = JSON.parse(readFileSync(file, "utf8"));
  expect([tanks[0].gunner.solver, tanks[0].gunner, tanks[1], world.obstacles[0]]).toMatchObject([
    undefined,
    { weapon: "mortar", targets: ["air"] },
    {
      flying: true,
      position: [70, 40, -20],
      size: [3.4, 2, 2],
      driver: { waypoints: expect.arrayContaining([[70, 25, 24]]) },
    },
    { look: "tower", health: 30 },
  ]);
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli/main.js", "sweep", file, "--set", "duration=1"]);
  expect([status, String(stderr)]).toEqual([0, expect.stringContaining("warning: blue 1 starts inside obstacle 1")]);
  expect(problems).toEqual([]);
});

test("the solver picker shows what the settings imply, and brings back what it put by", async () => {
  const { page } = await sandbox("/corner");
  await press(page, "Pause");
  const [solver, speed] = [page.getByLabel("Solver"), page.getByRole("textbox", { name: "Speed", exact: true })];
  expect(await solver.locator(":checked").textContent()).toBe("automatic: compensated");
  await page.getByText("m/s, nominal").waitFor();
  await solver.selectOption("timed");
  await speed.waitFor({ state: "detached" });
  await solver.selectOption("");
  await solver.selectOption("exact");
  expect(await speed.inputValue()).toBe("36");
});

test("a value that is refused stays in its box, marked, until Escape", async () => {
  const { page } = await sandbox("/corner");
  const box = page.getByRole("textbox", { name: "Speed", exact: true });
  const before = await box.inputValue();
  await box.fill("-5");
  await page.keyboard.press("Enter");
  await page.getByText(/must be at least 1/).waitFor();
  expect([await box.inputValue(), await box.getAttribute("aria-invalid")]).toEqual(["-5", "true"]);
  await page.keyboard.press("Escape");
  expect(await box.inputValue()).toBe(before);
});
