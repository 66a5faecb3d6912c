import { expect, test } from "vitest";
import { lowQuality, openFile, press, sceneName, visit } from "./testing/visit.ts";

const gunner = (position, settings) => ({ team: "blue", position, invulnerable: true, gunner: settings });

/** A mortar digs its craters in the first ten seconds. Then eight guns bury them under 1,120 shot records. */
const scenario = {
  version: 1,
  name: "Craters",
  duration: 40,
  world: { craters: true, terrain: { kind: "flat", size: 200 } },
  tanks: [
    gunner([-50, 0], { weapon: "mortar", ammo: 6, reload: 1, dispersion: 4, checks: { scatter: false } }),
    { team: "red", position: [0, 0], invulnerable: true },
    ...Array.from({ length: 8 }, (_, index) =>
      gunner([50, 10 * index - 35], { speed: 300, reload: 0.05, readyAfter: 10, ammo: 140 }),
    ),
  ],
};
/** Ticks. By the last, the smoke has cleared. */
const [BEFORE, AFTER] = [1, 1800];

test("craters scrub back and forth, and survive a paused edit", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  await openFile(page, "craters.json", JSON.stringify(scenario));
  await expect.poll(() => sceneName(page), { timeout: 200_000 }).toBe("Craters");
  const shown = (tick) => page.waitForSelector(`[data-tick="${tick}"]`);
  await page.waitForSelector('[data-tick]:not([data-tick=""])');
  const scrubTo = async (tick) => {
    await page.getByLabel("Timeline").fill(String(tick));
    await shown(tick);
  };
  /** Pixels of dug earth, which is the only large thing that is dark and redder than it is green. */
  const soil = () =>
    page.evaluate(async () => {
      const { data } = await look();
      let count = 0;
      for (let at = 0; at < data.length; at += 4)
        if (data[at] < 150 && data[at] > data[at + 1] + 8 && data[at + 1] > data[at + 2] + 8) count++;
      return count;
    });

  await scrubTo(2);
  await scrubTo(BEFORE);
  const untouched = await soil();
  await scrubTo(AFTER);
  const dug = await soil();
  expect(dug).toBeGreaterThan(untouched + 300);
  await scrubTo(BEFORE);
  expect(await soil()).toBe(untouched);
  await scrubTo(AFTER);
  expect(await soil()).toBe(dug);

  await press(page, "settings");
  const beforeEdit = await soil();
  await page.getByLabel("Duration", { exact: true }).fill("41");
  await page.keyboard.press("Enter");
  // The run is taken up again ten seconds before the tick on show, so every crater's frame is gone.
  await page.waitForSelector(`[aria-label=Timeline][min="${AFTER - 600}"]`);
  await shown(AFTER);
  expect(await soil()).toBe(beforeEdit);
  expect(problems).toEqual([]);
});
