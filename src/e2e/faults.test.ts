import { expect, test } from "vitest";
import {
  countColours,
  lowQuality,
  phase,
  press,
  readNumber,
  sceneName,
  visit,
  waitForFrames,
  waitForNumber,
} from "./testing/visit.ts";

const crashWorker = (page) =>
  page.workers()[0].evaluate(() =>
    setTimeout(() => {
      throw new Error("out of memory");
    }),
  );

async function graphics(page, call) {
  await page.evaluate((call) => {
    window.loss ??= document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loss[call]();
  }, call);
  await page.getByText("has taken its graphics away").waitFor({ state: call === "loseContext" ? "visible" : "hidden" });
}

/** The fraction of pixels whose colours two frames do not have in common. */
function difference(a, b) {
  const total = Object.values(a).reduce((sum, count) => sum + count);
  return Object.entries(a).reduce((sum, [colour, count]) => sum + Math.max(0, count - (b[colour] ?? 0)), 0) / total;
}

test("the sandbox outlives a lost context, a resize and a worker that crashes or falls silent", async () => {
  const { page } = await visit("#/sandbox/corner", { prepare: lowQuality });
  await page.getByLabel("Predictor").selectOption("turn");
  await waitForNumber(page, "tick", 20);
  await press(page, "Pause");
  await waitForFrames(page, 6);
  const [tick, before] = [await readNumber(page, "tick"), await countColours(page)];
  await graphics(page, "loseContext");
  await graphics(page, "restoreContext");
  await expect.poll(async () => difference(before, await countColours(page)), { timeout: 60_000 }).toBeLessThan(0.03);
  expect(await readNumber(page, "tick")).toBe(tick);

  await page.setViewportSize({ width: 640, height: 640 });
  await page.waitForFunction(() => document.querySelector("canvas").width === document.querySelector("canvas").height);
  const { x, width } = await page.getByRole("complementary").boundingBox();
  expect(x + width).toBeLessThanOrEqual(640);

  await press(page, "Play");
  for (const kill of [crashWorker, () => page.workers()[0].evaluate(() => setTimeout(close))]) {
    await kill(page);
    await page.getByRole("alert").getByText("Your work is kept").waitFor();
    await press(page, "Run it again");
    await page.getByRole("alert").waitFor({ state: "hidden" });
    await waitForNumber(page, "tick", 20);
  }
  expect([await sceneName(page), await page.getByLabel("Predictor").inputValue()]).toEqual(["The corner", "turn"]);
});

test("a mission pauses for a hidden tab and a lost context, and can be retried after its worker dies", async () => {
  const { page } = await visit("#/play/first-shots", { prepare: lowQuality });
  await page.keyboard.press("Enter");
  await waitForNumber(page, "tick", 5);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await phase(page, "paused");
  await press(page, "Resume");
  await phase(page, "playing");
  await graphics(page, "loseContext");
  await phase(page, "paused");
  const tick = await readNumber(page, "tick");
  await graphics(page, "restoreContext");
  await press(page, "Resume");
  await waitForNumber(page, "tick", tick + 5);

  await crashWorker(page);
  expect(await page.getByRole("alert").textContent()).toContain("out of memory");
  await press(page, "Retry");
  await phase(page, "playing");
  await waitForNumber(page, "tick", 5);
  expect(await page.getByRole("alert").count()).toBe(0);
});
