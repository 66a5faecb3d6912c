import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { workFolder } from "./testing/command.ts";
import { asPlayer, play, playUntil } from "./testing/player.ts";
import { phase, press, readNumber, saved, visit, waitForNumber, withSave } from "./testing/visit.ts";

const released = (name) => readFileSync(`src/app/released/${name}`);
const { folder, command, report } = workFolder();
const verdictOn = (file) => report("replay", file);
const contentOf = (file) => JSON.parse(gunzipSync(readFileSync(file)).toString());
const onHard = withSave(JSON.stringify({ version: 1, settings: { quality: "low", difficulty: "hard" } }));

const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
const verdictIn = (page) => page.locator("[data-verified]").textContent();

test("a mission played with keys and mouse is debriefed, saved, verified by the command, watched and kept", async () => {
  // The debrief depends on how far the tank drove, so the test moves the clock. It charts dodges from six shells on:
  // wherever this drive ends, the tank lasts for eight.
  const { page, problems } = await visit("#/play/battery", { prepare: asPlayer() });
  await press(page, "Start");
  await waitForNumber(page, "tick", 0);
  await page.mouse.move(512, 200);
  await page.mouse.down();
  for (const key of ["KeyW", "KeyD"]) await page.keyboard.down(key);
  await play(page, 1);
  await page.mouse.move(420, 180, { steps: 5 });
  for (const key of ["KeyW", "KeyD"]) await page.keyboard.up(key);
  await playUntil(page, '[data-phase="results"]');
  await page.mouse.up();
  await play(page, 1);

  expect(await page.getByLabel("Results").textContent()).toMatch(/mortar expected you to stay.*Move as soon/);
  expect(await page.getByLabel("Debrief").textContent()).toMatch(/LEARNED\d+%.*Standing still cost you/);
  expect(await page.getByLabel("Dodges").textContent()).toMatch(/you stay near its line \(\d+ times in/);
  // Under a mortar, the death replay has the tank in the middle of the screen.
  const you = await page.locator(".world-labels").getByText("You", { exact: true }).boundingBox();
  expect(Math.hypot(you.x / 1024 - 0.5, you.y / 576 - 0.5)).toBeLessThan(0.25);

  await page.locator(".guarded").waitFor({ state: "detached" });
  const file = await saved(page, "Save replay");
  const verdict = verdictOn(file);
  expect(verdict).toMatchObject({ verified: true });
  expect(verdict).not.toHaveProperty("partial");
  expect(verdict.tanks[0].shots).toBeGreaterThan(0);

  await page.getByRole("link", { name: "Watch replay" }).click();
  expect(await verdictIn(page)).toBe(`VerifiedHash ${verdict.hash}`);
  for (const tick of [verdict.ticks, 30]) {
    await page.getByLabel("Timeline").fill(`${tick}`);
    await page.waitForSelector(`[data-tick="${tick}"]`);
  }
  await page.keyboard.press("ArrowRight");
  await page.waitForSelector('[data-tick="330"]');
  await page.getByLabel("Camera").selectOption({ index: 2 });
  await page.getByRole("button", { name: /^Shot 1:/ }).click();
  expect(await page.getByLabel("Inspector").textContent()).toMatch(/fired at.*By direct/);
  await page.getByLabel("Camera").selectOption("Free");
  await page.getByRole("button", { name: "All shots" }).waitFor();

  await page.getByRole("link", { name: "Replays" }).click();
  await page.reload();
  expect(await page.getByLabel("Best at each mission").getByRole("link").textContent()).toMatch(/normal.*knocked out/);
  await drop(page, "cut.replay", readFileSync(file).subarray(0, 2000));
  expect(await page.getByRole("alert").textContent()).toContain("cut.replay: the replay is cut off");
  const altered = contentOf(file);
  altered.scenario.tanks[0].health = 500;
  await drop(page, "altered.replay", gzipSync(JSON.stringify(altered)));
  expect(await verdictIn(page)).toMatch(/^Not verified.*altered/);
  expect(problems).toEqual([]);
});

test("the last enemy shows the habit that it found, and an attempt given up carries it, even when storage is full", async () => {
  const prepare = async (page) => {
    await onHard(page);
    await page.addInitScript((driving) => {
      localStorage.setItem("deflection.driving", driving);
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    }, released("driving-1.json").toString());
  };
  const { page, problems } = await visit("#/play/student", { prepare });
  expect(await page.getByLabel("Its study of you").textContent()).toContain("It found your habit: circling left");
  await press(page, "Start");
  await page.keyboard.down("KeyW");
  await waitForNumber(page, "tick", 90);
  await page.keyboard.press("Escape");
  await phase(page, "paused");
  const reached = await readNumber(page, "tick");
  const file = await saved(page, "Save replay");
  expect(contentOf(file).scenario.tanks.find(({ player }) => player).player.past.length).toBeGreaterThan(100);
  const verdict = verdictOn(file);
  expect(verdict).toMatchObject({ verified: true, partial: true });
  expect(verdict.ticks).toBeGreaterThanOrEqual(reached);

  await page.evaluate(() => location.assign("#/replays"));
  expect(await page.getByRole("alert").textContent()).toContain("storage is full");
  await page.getByLabel("Latest goes").getByRole("link", { name: "Given up" }).click();
  await waitForNumber(page, "tick", 10);
  expect(problems).toEqual([]);
});

test("a replay kept by version 1 is listed and plays, beside one from a newer release that is left alone", async () => {
  const { page, problems } = await visit("#/replays", { prepare: onHard });
  await page.getByText("Every attempt at a mission is recorded").waitFor();
  const entry = { ...JSON.parse(released("replay-entry-1.json").toString()), file: [...released("replay-1.replay")] };
  await page.evaluate(async (entry) => {
    const opening = indexedDB.open("deflection.replays", 1);
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("replays", "readwrite");
    transaction.objectStore("replays").put({ ...entry, file: Uint8Array.from(entry.file) }, "best.duel.normal");
    transaction.objectStore("replays").put({ version: 2 }, "best.ambush.normal");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, entry);
  await page.reload();
  expect(await page.getByRole("alert").textContent()).toContain("left as they are");
  await page.getByRole("link", { name: "Skirmish" }).click();
  await page.getByLabel("Timeline").fill("200");
  await press(page, "Play");
  await waitForNumber(page, "tick", 230);
  expect(problems).toEqual([]);
});

test("run --record writes a replay that the command verifies, unless it is damaged or needs a user's code", () => {
  const file = join(folder, "run.replay");
  const run = (...more) => report("run", "lead", "--record", file, ...more);

  const recorded = run("--seed", "7", "--predictor", "turn");
  expect(verdictOn(file)).toEqual({ ...recorded, recordedHash: recorded.hash, verified: true });
  expect(command("replay", file)).toMatchObject({ status: 0, stdout: expect.stringContaining("Verified") });

  writeFileSync(file, readFileSync(file).subarray(0, -20));
  expect(command("replay", file)).toMatchObject({ status: 2, stderr: expect.stringContaining("cut off or damaged") });

  const { hash, tanks } = run("--predictor", resolve("assets/example-predictor.js"));
  const { status, stdout } = command("replay", file, "--json");
  const reason = expect.stringContaining("own predictor");
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { hash, tanks, verified: false, reason }]);
});
