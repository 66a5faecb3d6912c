import { waitForFrames } from "./visit.ts";

/** Runs in the page. */
function installPlayer() {
  window.isHurried = true;
  const onFrame = requestAnimationFrame.bind(window);
  const nextFrame = () => new Promise(onFrame);

  // Painting the page's text in software would take half of each frame.
  addEventListener("DOMContentLoaded", () => document.documentElement.style.setProperty("opacity", "0"));

  // The game's time passes only when a test plays, and then as fast as the game allows: 0.1 s in each frame.
  let now = 0;
  let isRunning = false;
  onFrame(function tick() {
    onFrame(tick);
    if (isRunning) now += 100;
  });
  window.requestAnimationFrame = (callback) => onFrame(() => callback(now));
  window.play = async (seconds) => {
    const state = () => document.querySelector(".game")?.dataset ?? {};
    const goal = Number(state().tick) + 60 * seconds - 1;
    isRunning = true;
    // The sim may fall behind the clock, so a fight is timed by its ticks.
    for (let frame = 0; frame < 10 * seconds || (state().phase === "playing" && state().tick < goal); frame++)
      await nextFrame();
    isRunning = false;
  };
}

/** Runs in the page. It gives the lead ring, or else the point of the nearest enemy's plate, or the arrow to it. */
export function installWhereToAim() {
  window.whereToAim = () => {
    const lead = document.querySelector("[data-lead]")?.dataset.lead.split(" ").map(Number);
    const plates = [...document.querySelectorAll(".plate")];
    const nearest = plates.findIndex((plate) => plate.matches(".enemy") && !plate.textContent.includes("Destroyed"));
    const pointer = document.querySelectorAll(".markers g > *")[nearest] ?? null;
    const { x, y } = pointer?.points?.[2] ?? pointer?.getBoundingClientRect() ?? {};
    return lead ? { x: lead[0], y: lead[1] } : pointer && { x, y: y + 8 };
  };
}

/** For `visit`'s `prepare`: a stored save, the clock that `play` moves, and `whereToAim`. */
export const asPlayer =
  (save = {}) =>
  async (page) => {
    const text = JSON.stringify({
      version: 2,
      ...save,
      settings: { quality: "low", musicVolume: 0, ...save.settings },
    });
    await page.addInitScript(
      (text) => localStorage.length === 0 && localStorage.setItem("deflection.save", text),
      text,
    );
    await page.addInitScript(installPlayer);
    await page.addInitScript(installWhereToAim);
  };

/** Lets a fight run for some seconds of its own time. */
export const play = (page, seconds) => page.evaluate((seconds) => window.play(seconds), seconds);

export async function playUntil(page, selector) {
  await page.evaluate(async (selector) => {
    while (!document.querySelector(selector)) await window.play(0.1);
  }, selector);
  await waitForFrames(page);
}

export const storedSave = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("deflection.save")));

/** Where the map has the player, as [x, z]. */
const playerSpot = (page) =>
  page.evaluate(() => {
    const { e, f } = document.querySelector(".minimap .player").transform.baseVal[0].matrix;
    return [e, f];
  });

export async function metresDriven(page, seconds) {
  const from = await playerSpot(page);
  await play(page, seconds);
  const to = await playerSpot(page);
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
