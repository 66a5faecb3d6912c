import { expect, test } from "vitest";
import { lowQuality, press, readNumber, visit, waitForFrames, waitForNumber } from "./testing/visit.ts";

/** Preact calls this on any component that has it, before rendering that again. Each is logged by its props' names. */
function logRenders() {
  window.renders = [];
  Object.defineProperty(Object.prototype, "componentWillUpdate", {
    writable: true,
    value: (props) => renders.push(Object.keys(props)),
  });
}

/** The props of every component that renders during `act`, or in the half second of frames after it. */
async function rendersDuring(page, act = async () => {}) {
  await page.evaluate(() => renders.splice(0));
  await act();
  await waitForFrames(page, 30);
  return page.evaluate(() => renders);
}

async function sandbox() {
  const prepare = (page) => Promise.all([lowQuality(page), page.addInitScript(logRenders)]);
  const { page, problems } = await visit("#/sandbox", { prepare });
  await waitForNumber(page, "landed", 1);
  return { page, problems };
}

test("a paused sandbox renders no component, under any tab, until something changes", async () => {
  const { page, problems } = await sandbox();
  await press(page, "Pause");
  await waitForFrames(page, 30);
  for (const tab of ["shots", "bugs", "settings", "mission", "compare", "evaluate", "code", "gunner"]) {
    await press(page, tab);
    if (tab === "code") await page.getByLabel("Predictor code").waitFor();
    await waitForFrames(page);
    expect(await rendersDuring(page), tab).toEqual([]);
  }
  const tick = await readNumber(page, "tick");
  const step = () => press(page, "Step").then(() => waitForNumber(page, "tick", tick + 1));
  expect((await rendersDuring(page, step)).length).toBeGreaterThan(0);
  expect(problems).toEqual([]);
});

test("a running scene renders the gunner's plan, but not the legend or the settings", async () => {
  const { page } = await sandbox();
  const tick = await readNumber(page, "tick");
  const props = (await rendersDuring(page, () => waitForNumber(page, "tick", tick + 60))).flat();
  expect(props).toContain("plan");
  expect(props).not.toContain("layers");
  expect(props).not.toContain("path");
});
