import { expect, test } from "vitest";
import { CHROMIUM_FLAGS } from "./testing/find-browser.ts";
import { lowQuality, visit, waitForFrames } from "./testing/visit.ts";

/** Restarts and screen changes. */
const CHANGES = Number(process.env.CHANGES ?? 10);
const ROUND = ["#/sandbox/lane", "r", "#/play/ridge", "#/bench", "#/"];
const KINDS = ["Buffer", "Texture", "Program", "VertexArray", "Framebuffer", "Renderbuffer"];

/** Counts the WebGL objects that are alive, which is all that Babylon holds on the graphics card. */
const countGraphics = (page) =>
  page.addInitScript((kinds) => {
    const gl = WebGL2RenderingContext.prototype;
    window.alive = new Set();
    for (const kind of kinds) {
      const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = function () {
        const made = create.call(this);
        window.alive.add(made);
        return made;
      };
      gl[`delete${kind}`] = function (made) {
        window.alive.delete(made);
        remove.call(this, made);
      };
    }
  }, KINDS);

async function change(page, step) {
  if (step === "r") await page.keyboard.press("r");
  else await page.evaluate((hash) => location.assign(hash), step);
  await waitForFrames(page, 2);
  // Not waitForSelector, whose handle would itself keep the old screen alive.
  await page.locator('[data-tick]:not([data-tick=""])').waitFor({ state: "attached" });
  await waitForFrames(page, 2);
}

async function measure(page, devtools) {
  await page.getByRole("button", { name: "Pause" }).dispatchEvent("click");
  await waitForFrames(page, 4);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const havok = await page.workers()[0].evaluate(async () => {
    for (let sweep = 0; sweep < 2; sweep++) await new Promise((resolve) => setTimeout(resolve, 50, gc()));
    return self.memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
  });
  return {
    heapMB: usedSize / 1e6,
    buffersMB: backingStorageSize / 1e6,
    havokMB: havok / 1e6,
    graphics: await page.evaluate(() => window.alive.size),
    nodes,
    listeners: jsEventListeners,
    workers: page.workers().length,
  };
}

test("restarts and screen changes leave memory and graphics resources flat", {
  timeout: 60_000 * CHANGES,
}, async () => {
  const flags = [...CHROMIUM_FLAGS, "--js-flags=--expose-gc"];
  const prepare = (page) =>
    Promise.all([lowQuality(page), countGraphics(page), page.setViewportSize({ width: 400, height: 225 })]);
  const { page, problems } = await visit("#/", { flags, prepare });
  await page.workers()[0].evaluate(() => {
    self.memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...values) => {
      const instance = await instantiate(...values);
      self.memories.push(new WeakRef(instance.exports.memory));
      return instance;
    };
  });
  const devtools = await page.context().newCDPSession(page);
  const rounds = [];
  // The first round loads the code and compiles the shaders.
  for (let done = -ROUND.length; done < CHANGES; done += ROUND.length) {
    for (const step of ROUND) await change(page, step);
    rounds.push(await measure(page, devtools));
  }
  if (process.env.FIGURES) console.table(rounds);
  const [first, last] = [rounds[0], rounds.at(-1)];
  expect(first.havokMB).toBeGreaterThan(1);
  expect(last).toMatchObject({ havokMB: first.havokMB, workers: 1 });
  // One scene that was not let go would be over 100 graphics objects and 5 MB of buffers; one worker, 3 listeners.
  for (const [name, slack] of Object.entries({ heapMB: 6, buffersMB: 3, graphics: 20, nodes: 40, listeners: 3 }))
    expect(last[name] - first[name], name).toBeLessThan(slack);
  expect(problems).toEqual([]);
});
