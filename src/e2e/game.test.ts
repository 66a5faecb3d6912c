import { expect, test } from "vitest";
import {
  countColours,
  lowQuality,
  phase,
  readNumber,
  visit,
  waitForFrames,
  waitForNumber,
  withSave,
} from "./testing/visit.ts";

const LEAD_GREEN = [0x5f, 0xf2, 0xc0];

/** Looks at the frame for the green lead ring, as a player does, and gives its middle in the page's pixels. */
const findLeadRing = (page) =>
  page.evaluate(async (green) => {
    const { data, width } = await look();
    const [xs, ys] = [[], []];
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (green.some((value, channel) => Math.abs(data[4 * pixel + channel] - value) > 14)) continue;
      xs.push(pixel % width);
      ys.push(Math.floor(pixel / width));
    }
    const middle = (values) => ((Math.min(...values) + Math.max(...values)) / 2) * (innerWidth / width);
    return xs.length > 5 ? { x: middle(xs), y: middle(ys) } : null;
  }, LEAD_GREEN);

test("from the title, the first mission is won with keys and mouse, and is still won after a reload", {
  timeout: 1_200_000,
}, async () => {
  const { page, problems } = await visit("", { prepare: lowQuality });
  await waitForNumber(page, "tick", 30);
  expect((await countColours(page))["#ffd23f"]).toBeGreaterThan(50);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "First shots" }).waitFor();
  expect(await page.getByRole("link", { name: "Ambush" }).count()).toBe(0);
  await page.keyboard.press("Enter");
  await phase(page, "briefing");
  await page.keyboard.press("Enter");
  await phase(page, "playing");

  await page.mouse.move(512, 200);
  await page.mouse.down();
  let driving = false;
  while (await page.locator('[data-phase="playing"]').count()) {
    const plate = await page.evaluate(() => document.querySelector(".plate.enemy")?.getBoundingClientRect().toJSON());
    const spot = (await findLeadRing(page)) ?? (plate && { x: plate.x + plate.width / 2, y: plate.bottom + 20 });
    if (spot) await page.mouse.move(spot.x, spot.y);
    if (!driving && (await page.locator('[data-wave="3"]').count())) {
      await page.keyboard.down("KeyW");
      await page.keyboard.down("ArrowRight");
      driving = true;
    }
  }
  await page.mouse.up();
  expect([driving, await page.getByRole("heading", { level: 2 }).textContent()]).toEqual([true, "Victory"]);

  await page.getByRole("link", { name: "Missions" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Ambush" }).waitFor();
  expect(await page.getByRole("img", { name: "Win: earned" }).count()).toBe(1);
  expect(problems).toEqual([]);
});

test("a rebound key works by its place, losing focus pauses, a death is explained, and retry starts afresh", {
  timeout: 1_200_000,
}, async () => {
  const save = withSave(JSON.stringify({ version: 1, settings: { quality: "low", difficulty: "hard" } }));
  const { page, problems } = await visit("#/play/battery", { prepare: save });
  await page.setViewportSize({ width: 800, height: 450 });
  await page.getByRole("button", { name: "Start" }).click();
  await waitForNumber(page, "tick", 10);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await phase(page, "paused");
  const held = await readNumber(page, "tick");

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Weapon 3" }).click();
  await page.keyboard.press("KeyM");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  expect(await readNumber(page, "tick")).toBe(held);
  await page.keyboard.press("Escape");
  await phase(page, "playing");
  // On a French keyboard, the key in M's place types a comma.
  const input = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"]) await input.send("Input.dispatchKeyEvent", { type, code: "KeyM", key: "," });
  await page.locator(".weapons .chosen", { hasText: "mortar" }).waitFor();

  // The fire key, held through the death and let go on the results, must not press Retry.
  await page.keyboard.down("Space");
  await phase(page, "results");
  await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await waitForFrames(page);
  expect(await page.getByLabel("Results").textContent()).toMatch(/knocked out.*mortar expected you to/);
  await page.getByText("It expected you here").waitFor();
  await page.keyboard.press("KeyR");
  await page.locator(".armour", { hasText: "100" }).waitFor();
  expect(await readNumber(page, "tick")).toBeLessThan(200);
  expect(problems).toEqual([]);
});

test.each([
  ["damaged", withSave("{oops"), "could not be read"],
  [
    "unavailable",
    (page) =>
      page.addInitScript(() =>
        Object.defineProperty(window, "localStorage", {
          get: () => {
            throw new Error("denied");
          },
        }),
      ),
    "not letting",
  ],
])("%s storage gives a notice and a playable game", async (_, prepare, notice) => {
  const { page, problems } = await visit("#/play/first-shots", { prepare });
  expect(await page.getByRole("alert").textContent()).toContain(notice);
  await page.getByRole("button", { name: "Easy" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await waitForNumber(page, "tick", 10);
  await waitForFrames(page);
  expect(problems).toEqual([]);
});

test("the bench page gives the firing range's figures", async () => {
  const { page, problems } = await visit("#/range", { prepare: lowQuality });
  await page.getByRole("button", { name: "Quick run" }).click();
  await page.getByRole("row", { name: "parked" }).getByTitle("45 of 45").last().waitFor();
  expect(problems).toEqual([]);
});

test.each(["battery", "lane"])(
  "the busy mission %s takes at most 150 draw calls a frame",
  { timeout: 1_200_000 },
  async (mission) => {
    const countDraws = (page) =>
      page.addInitScript(() => {
        const seen = Object.assign(window, { draws: 0, mostDraws: 0, framesDrawn: 0 });
        for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
          const draw = WebGL2RenderingContext.prototype[name];
          WebGL2RenderingContext.prototype[name] = function (...values) {
            seen.mostDraws = Math.max(seen.mostDraws, ++seen.draws);
            draw.apply(this, values);
          };
        }
        requestAnimationFrame(function nextFrame() {
          seen.draws = 0;
          seen.framesDrawn++;
          requestAnimationFrame(nextFrame);
        });
      });
    const { page } = await visit(`#/play/${mission}`, {
      prepare: (page) => lowQuality(page).then(() => countDraws(page)),
    });
    await page.getByRole("button", { name: "Start" }).click();
    await page.mouse.move(512, 180);
    await page.mouse.down();
    for (const key of ["Digit3", "KeyW", "KeyD"]) await page.keyboard.down(key);

    const browser = await page.context().newCDPSession(page);
    await browser.send("Performance.enable", { timeDomain: "threadTicks" });
    const measure = async (tick) => {
      await waitForNumber(page, "tick", tick);
      const { metrics } = await browser.send("Performance.getMetrics");
      return {
        script: metrics.find(({ name }) => name === "ScriptDuration").value,
        ...(await page.evaluate("({ mostDraws, framesDrawn })")),
      };
    };
    const [first, last] = [await measure(540), await measure(900)];
    const scriptMs = (1000 * (last.script - first.script)) / (last.framesDrawn - first.framesDrawn);
    if (process.env.FIGURES) console.log(mission, { drawCalls: last.mostDraws, scriptMs });
    expect([last.mostDraws > 15, last.mostDraws <= 150]).toEqual([true, true]);
  },
);
