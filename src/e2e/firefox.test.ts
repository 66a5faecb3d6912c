import { expect, inject, test } from "vitest";
import { packLink } from "../scenario/link.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { play, shooter } from "../sim/testing/play.ts";
import { openFirefox } from "./testing/firefox.ts";

test("in Firefox the game draws and takes keys, and a scenario gives Node's hash", async () => {
  const { page, problems } = await openFirefox();
  const scenario = {
    version: 1,
    duration: 5,
    world: {
      drag: 0.001,
      wind: [3, 0, 1],
      terrain: { kind: "hills", size: 256, height: 2 },
      obstacles: [{ center: [30, 8, 10], size: [4, 18, 16], grounded: true, look: "tower", health: 10 }],
    },
    tanks: [
      shooter(
        { predictor: "auto", solver: "drag", arc: "low", breach: true, dispersion: 0.2, reload: 0.5 },
        { driver: { kind: "wanderer" } },
      ),
      shooter(
        { predictor: "turn", reload: 0.7 },
        { team: "red", position: [60, 20], heading: 90, driver: { kind: "slalom" } },
      ),
    ],
  };
  const inNode = await play(scenario);
  expect(inNode.hits).toBeGreaterThan(0);
  expect(inNode.sim.state.cover.health[0]).toBe(0);
  await page.goto(`${inject("site")}#/sandbox/${await packLink(scenarioSchema.parse(scenario))}`);
  await page.waitForSelector("#notice[hidden], #notice[role=alert]");
  expect(await page.$eval("#notice", (notice) => (notice.hidden ? "" : notice.textContent))).toBe("");
  const hash = await page.waitForSelector('[aria-label="Hash"]');
  expect(await hash.evaluate((element) => element.textContent)).toBe(inNode.hash);
  const colours = await page.evaluate(async () => new Set(new Uint32Array((await look()).data.buffer)).size);
  expect(colours).toBeGreaterThan(1000);

  await page.evaluate(() => location.assign("#/play/first-shots"));
  await page.waitForSelector('[data-phase="briefing"][data-tick]');
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => Number(document.querySelector("[data-tick]").dataset.tick) > 20);
  await page.keyboard.press("Escape");
  await page.waitForSelector('[data-phase="paused"]');
  expect(problems).toEqual([]);
});
