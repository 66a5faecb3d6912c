import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { onTestFinished } from "vitest";
import { findFirefox } from "./find-browser.ts";
import { drawOnlyWhenLookedAt } from "./visit.ts";

/** The environment, with a virtual display where Linux has no other. */
async function withDisplay() {
  if (process.platform !== "linux" || process.env.DISPLAY) return process.env;
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
  onTestFinished(() => void display.kill());
  return { ...process.env, DISPLAY: `:${String(await once(display.stdout, "data")).trim()}` };
}

/** A page that closes with the test. Playwright drives only its own build of Firefox, so this is Puppeteer's. */
export async function openFirefox(preferences = {}) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    env: await withDisplay(),
    extraPrefsFirefox: { "webgl.force-enabled": true, ...preferences },
    timeout: 200_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(200_000);
  await page.setViewport({ width: 640, height: 400 });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.evaluateOnNewDocument(drawOnlyWhenLookedAt);
  await page.evaluateOnNewDocument(() =>
    localStorage.setItem("deflection.save", '{"version":1,"settings":{"quality":"low"}}'),
  );
  return { page, problems };
}
