import { expect, inject, test } from "vitest";
import { lowQuality, press, visit, waitForFrames } from "./testing/visit.ts";

const PAGE = "src/examples/tower-defence.html";
/** Pixels. */
const PLACES = { road: [270, 281], grass: [400, 290], towerOnGrass: [400, 275] };

const text = (page, id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 200_000 });
const figure = async (page, id) => Number(await page.textContent(`#${id}`));
const choose = (page, name) => page.getByRole("radio", { name }).check();

async function secondsIn(page, frames) {
  const before = await figure(page, "time");
  await waitForFrames(page, frames);
  return (await figure(page, "time")) - before;
}

test("the example opens from the title, is played by mouse, and leads back", async () => {
  const { page, problems } = await visit("#/", { prepare: lowQuality });
  await page.getByRole("link", { name: /^Example/ }).click();
  await page.waitForURL(`**/${PAGE}`);
  await text(page, "lives").toBe("30");
  expect(await figure(page, "creeps")).toBeGreaterThan(100);

  await page.mouse.click(...PLACES.road);
  await text(page, "message").toMatch(/cannot build on the road/);
  expect(await page.isVisible("#tower")).toBe(false);

  const gold = await figure(page, "gold");
  await page.mouse.click(...PLACES.grass);
  await text(page, "tower-name").toBe("Gun, level 1");
  await page.getByLabel("Shoot the").selectOption("strongest");
  await press(page, "Upgrade for 100");
  await text(page, "tower-name").toBe("Gun, level 2");
  // Kills have earned a little meanwhile.
  expect(await figure(page, "gold")).toBeLessThan(gold - 150);
  await press(page, "Close");
  await page.waitForSelector("#tower", { state: "hidden" });
  await page.mouse.click(...PLACES.towerOnGrass);
  await page.waitForSelector("#tower");
  expect(await page.getByLabel("Shoot the").inputValue()).toBe("strongest");

  // A frame here takes from 0.08 s to the game's limit of 0.1 s.
  expect(await secondsIn(page, 15)).toBeLessThan(4);
  await choose(page, "4×");
  expect(await secondsIn(page, 15)).toBeGreaterThanOrEqual(4);

  // This early, towers that are left to learn hit about half the time.
  await page.waitForSelector("#shots .miss");
  await choose(page, "Are told it");
  await expect.poll(() => page.locator("#shots .hit").count(), { timeout: 200_000 }).toBe(20);
  expect(await figure(page, "time")).toBeLessThan(45);

  await page.getByRole("link", { name: /Deflection/ }).click();
  await page.getByRole("link", { name: /^Sandbox/ }).waitFor();
  expect([page.url(), problems]).toEqual([inject("site"), []]);
});

test("the example says so when Havok fails to load, and can try again", async () => {
  const prepare = (page) => page.route("**/*.wasm", (route) => route.abort());
  const { page } = await visit(PAGE, { prepare });
  await text(page, "notice-text").toMatch(/^Havok, the physics engine, failed to load/);
  await page.unroute("**/*.wasm");
  await press(page, "Try again");
  await page.waitForSelector("#lives:text('30')");
});
