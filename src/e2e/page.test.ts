import { createServer } from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { play, shooter } from "../sim/testing/play.ts";
import {
  countColours,
  lowQuality,
  openFile,
  press,
  readNumber,
  sceneName,
  visit,
  waitForFrames,
  waitForNumber,
} from "./testing/visit.ts";

const ARC_YELLOW = "#ffd23f";

async function devServer() {
  // Unwatched, or a file that another test writes could reload the page.
  const server = await createServer({ logLevel: "warn", server: { host: "127.0.0.1", port: 0, watch: null } });
  onTestFinished(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

test.each([
  ["the dev server", devServer],
  ["the production build under a sub-path", () => inject("site")],
])("on %s the scene draws, a shell hits and a layer switches", async (_, serve) => {
  const { page, problems } = await visit("#/sandbox", { site: await serve() });
  await waitForNumber(page, "hits", 1);
  await page.keyboard.press("Space");
  const colours = await countColours(page);
  expect(Object.keys(colours).length).toBeGreaterThan(2000);
  expect(colours[ARC_YELLOW]).toBeGreaterThan(150);

  // A frame with nothing in it says nothing of the layer.
  const arcPixels = () =>
    expect.poll(
      async () => {
        const colours = await countColours(page);
        return Object.keys(colours).length > 2000 ? (colours[ARC_YELLOW] ?? 0) : Number.NaN;
      },
      { timeout: 120_000 },
    );
  await page.getByRole("checkbox", { name: "Predicted arc" }).click();
  await arcPixels().toBeLessThan(5);
  await page.keyboard.press("1");
  await arcPixels().toBeGreaterThan(150);
  expect(problems).toEqual([]);
});

test("pause holds the run, a step is one tick, the timeline scrubs both ways, and restart goes back to the start", async () => {
  const { page } = await visit("#/sandbox", { prepare: lowQuality });
  await waitForNumber(page, "tick", 30);
  await press(page, "Pause");
  await waitForFrames(page, 6);
  const held = await readNumber(page, "tick");
  await press(page, "Step");
  await waitForFrames(page, 6);
  await page.keyboard.press(".");
  await waitForFrames(page, 6);
  expect(await readNumber(page, "tick")).toBe(held + 2);
  const bar = await page.getByLabel("Timeline").boundingBox();
  await page.mouse.click(bar.x + bar.width / 4, bar.y + bar.height / 2);
  await waitForNumber(page, "tick", 1700);
  await page.mouse.click(bar.x + bar.width / 8, bar.y + bar.height / 2);
  await waitForFrames(page);
  expect(Math.abs((await readNumber(page, "tick")) - 900)).toBeLessThan(100);
  await page.keyboard.press("r");
  await page.waitForSelector('[data-tick="0"]');
});

test("a scenario gives Node's hash at two playback speeds and after a restart", async () => {
  const scenario = {
    version: 1,
    name: "<b>x</b>",
    duration: 5,
    world: { drag: 0.001, wind: [3, 0, 1], terrain: { kind: "hills", size: 256, height: 3 } },
    tanks: [
      shooter(
        { predictor: "auto", solver: "drag", dispersion: 0.2, sensorNoise: 0.2, reload: 0.5 },
        { driver: { kind: "wanderer" } },
      ),
      shooter({ predictor: "turn", reload: 0.7 }, { team: "red", position: [60, 20], driver: { kind: "slalom" } }),
    ],
  };
  const inNode = await play(scenario);
  expect(inNode.hits).toBeGreaterThan(0);
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  const hash = page.getByLabel("Hash");
  await openFile(page, "mine.json", JSON.stringify(scenario));
  expect(await hash.textContent()).toBe(inNode.hash);
  expect(await sceneName(page)).toBe("<b>x</b>");

  await press(page, "8×");
  await press(page, "Pause");
  await press(page, "Restart");
  await page.waitForSelector('[data-tick="0"]');
  await press(page, "Play");
  expect(await hash.textContent()).toBe(inNode.hash);
  expect(problems).toEqual([]);
});

test("a bad file is explained and leaves the scene running; a gunner says why it holds fire", async () => {
  const { page } = await visit("#/sandbox", { prepare: lowQuality });
  await openFile(page, "typo.json", '{ "version": 1,\n"tanks": [{ "team": "a", "postion": [0, 0] }] }');
  expect(await page.getByRole("alert").textContent()).toContain(
    'typo.json:2:26: tanks[0].postion is not a setting; did you mean "position"?',
  );
  expect(await sceneName(page)).toBe("Patrols");

  await press(page, "Gallery");
  await press(page, "Slow shell");
  await page.getByLabel("Solver").selectOption("exact");
  await page.getByText("Holds fire: The shell cannot reach the target").waitFor();
});

test("without WebGL 2 the page says so", async () => {
  const { page } = await visit("", { flags: ["--disable-webgl2", "--disable-3d-apis"] });
  expect(await page.getByRole("alert").textContent()).toContain("no WebGL 2");
});

test.each([
  ["is missing", { status: 404 }, "the server answered 404"],
  ["is not WebAssembly", { body: "<html>" }, "the file is damaged"],
])("when the Havok file %s the page says so", async (_, answer, cause) => {
  const { page } = await visit("", {
    prepare: (page) => page.context().route("**/*.wasm", (route) => route.fulfill(answer)),
  });
  expect(await page.getByRole("alert").textContent()).toContain(
    `Havok physics engine (HavokPhysics.wasm) could not be loaded: ${cause}`,
  );
});
