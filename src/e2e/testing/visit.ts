import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { inject, onTestFinished } from "vitest";

/**
 * Software drawing takes nearly all of a test's time, and most tests judge no picture. So the page makes every call as
 * usual, but those that fill pixels reach the graphics card only in the frames that `look` asks for.
 */
export function drawOnlyWhenLookedAt() {
  let isLookedAt = false;
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "clear"]) {
    const draw = gl[name];
    gl[name] = function (...values) {
      if (isLookedAt) draw.apply(this, values);
    };
  }
  /** The canvas's pixels, read just after a frame is drawn. */
  window.look = async () => {
    isLookedAt = true;
    await new Promise(requestAnimationFrame);
    isLookedAt = false;
    const stage = document.querySelector("canvas");
    const pen = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
    pen.drawImage(stage, 0, 0);
    return pen.getImageData(0, 0, stage.width, stage.height);
  };
}

/**
 * Runs in the page. Left alone, it would spend a whole core on frames while a test clicks or a worker computes, so it
 * rests after each. While `isHurried` it does not, and each frame takes a quarter of a second longer by its clock.
 */
export function paceFrames() {
  const REST_MS = 80;
  const onFrame = requestAnimationFrame.bind(window);
  const waiting = new Map();
  let [requests, gained] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  onFrame(function frame(now) {
    if (window.isHurried) gained += 250;
    setTimeout(() => onFrame(frame), window.isHurried ? 0 : REST_MS);
    for (const request of [...waiting.keys()]) {
      const callback = waiting.get(request);
      waiting.delete(request);
      callback?.(now + gained);
    }
  });
}

/** Waits for something that only takes the game's time, with that time passing as fast as the sim allows. */
export async function hurried(page, wait) {
  await page.evaluate("isHurried = true");
  await wait();
  await page.evaluate("isHurried = false");
}

/** The browser that all tests share, or one of the test's own if it needs other flags. */
const browserWith = (flags) =>
  flags
    ? chromium.launch({ executablePath: inject("browser"), args: flags })
    : chromium.connect(inject("browserAddress"));

/** Opens the product with empty storage, in a page that closes with the test. `problems` gathers errors and foreign requests. */
export async function visit(route, { site = inject("site"), flags = undefined, prepare = async (_page) => {} } = {}) {
  const browser = await browserWith(flags);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1024, height: 576 } });
  page.setDefaultTimeout(200_000);
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.context().on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(site).origin) problems.push(`A request to ${request.url()}`);
  });
  await page.addInitScript(drawOnlyWhenLookedAt);
  await page.addInitScript(paceFrames);
  await prepare(page);
  await page.goto(site + route);
  await page.waitForSelector("#notice[hidden], #notice[role=alert]", { state: "attached" });
  return { page, problems };
}

export const readNumber = async (page, name) =>
  Number(await page.locator(`[data-${name}]`).getAttribute(`data-${name}`));

/** Tests wait on the sim's own counters, never on time. */
export const waitForNumber = (page, name, least) =>
  page.waitForFunction(
    ([name, least]) => Number(document.querySelector(`[data-${name}]`)?.dataset[name]) >= least,
    [name, least],
  );

export const waitForFrames = (page, count = 3) =>
  page.evaluate(async (count) => {
    for (let onFrame = 0; onFrame < count; onFrame++) await new Promise(requestAnimationFrame);
  }, count);

/** How many of the canvas's pixels are of each colour. */
export const countColours = (page) =>
  page.evaluate(async () => {
    const counts = {};
    for (const pixel of new Uint32Array((await look()).data.buffer)) {
      const hex = `#${[0, 8, 16].map((shift) => ((pixel >> shift) & 255).toString(16).padStart(2, "0")).join("")}`;
      counts[hex] = (counts[hex] ?? 0) + 1;
    }
    return counts;
  });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const openFile = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });

export const sceneName = (page) => page.locator("[data-scene]").textContent();

/** Does something that saves a file, and gives the path of a copy, which has the name that the page chose. */
export async function savedBy(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = join(mkdtempSync(join(inject("scratch"), "saved-")), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const saved = (page, button) => savedBy(page, () => press(page, button));

export const withSave = (text) => (page) =>
  page.addInitScript((text) => localStorage.length === 0 && localStorage.setItem("deflection.save", text), text);
export const lowQuality = withSave(JSON.stringify({ version: 1, settings: { quality: "low" } }));

export const phase = (page, name) => page.waitForSelector(`[data-phase="${name}"]`);
