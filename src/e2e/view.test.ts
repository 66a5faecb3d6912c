import { fileURLToPath } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { build } from "vite";
import { afterAll, afterEach, beforeAll, expect, inject, test } from "vitest";
import { OBSTACLE_LOOKS } from "../protocol/scene.ts";
import { command } from "../sim/testing/play.ts";
import { runFor } from "../view/testing/run.ts";

let browser: Browser;
let page: Page;
const problems = [];

beforeAll(async () => {
  const entry = fileURLToPath(new URL("../view/testing/probe.ts", import.meta.url));
  const lib = { entry, formats: ["iife"], name: "view" };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { lib, write: false, minify: false },
  });
  browser = await chromium.connect(inject("browserAddress"));
  page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) => /BJS.*rror|GL_INVALID|INVALID_/.test(message.text()) && problems.push(message.text()),
  );
  await page.setContent('<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>');
  await page.addScriptTag({ content: output[0].code });
});
afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(() => browser?.close());

const call = (name, ...values) => page.evaluate(([name, values]) => probe[name](...values), [name, values]);

const show = async (ticks, scenario, beforeTick?) =>
  load(await runFor(ticks, { duration: 60, ...scenario }, beforeTick));

async function load(run) {
  // As text, since Playwright takes far longer to pass objects and typed arrays.
  const pack = (_, value) =>
    ArrayBuffer.isView(value) ? { typed: value.constructor.name, numbers: [...value] } : value;
  await call("load", JSON.stringify({ scene: run.scene, frames: run.frames }, pack));
  return run;
}

const picture = async (tick, settings = {}) =>
  Uint8Array.from(JSON.parse(`[${(await call("draw", tick, settings)).pixels}]`));

function count(pixels, isWanted) {
  let found = 0;
  for (let at = 0; at < pixels.length; at += 4) if (isWanted(pixels.subarray(at, at + 3), at)) found++;
  return found;
}
const changed = (a, b) => count(a, (pixel, at) => pixel.some((part, channel) => Math.abs(part - b[at + channel]) > 8));

const player = (more = {}) => ({ team: "blue", position: [0, -40], invulnerable: true, player: {}, ...more });
const enemy = (position, gunner?, more = {}) => ({ team: "red", position, gunner, ...more });
const block = (look, x, z, size, health?) => ({ look, center: [x, size[1] / 2, z], size, health });
const terrain = { size: 240 };

/** Every model and effect at once, which no mission has. */
const everything = {
  world: {
    terrain,
    craters: true,
    wind: [8, 0, 0],
    waters: [{ center: [80, 60], size: [30, 30] }],
    roads: [
      {
        points: [
          [-100, -20],
          [100, -20],
        ],
      },
    ],
    obstacles: [
      ...OBSTACLE_LOOKS.map((look, index) => block(look, 20 * index - 70, 90, [8, 9, 8])),
      block("wall", 0, -10, [6, 5, 2], 10),
    ],
  },
  tanks: [
    player(),
    ...["cannon", "mortar", "autocannon", "missile", "flak"].map((weapon, index) =>
      enemy([14 * index - 70, 10], {
        weapon,
        dispersion: 5,
        predictor: ["linear", "direct", "turn", "learned", "auto"][index],
      }),
    ),
    enemy([14, 30], { weapon: "autocannon", targets: ["shells"] }),
    enemy([28, 30], { yawLimits: [-20, 20] }),
    enemy([42, 30], undefined, { spotter: 50 }),
    enemy([56, 30], undefined, { size: [0.6, 1.8, 0.6] }),
    enemy([30, 20, 0], {}, { flying: true, size: [4, 1.4, 4] }),
    enemy([-40, 50], undefined, { driver: { kind: "convoy", waypoints: [[40, 50]] } }),
    enemy([40, -10], undefined, { health: 1 }),
    { team: "blue", position: [30, -50], sentry: true, invulnerable: true, gunner: {} },
  ],
};
const shootAtWall = (sim) => command(sim, { aim: { x: 0, z: -10 }, fire: sim.tick > 20 });

test("a scene with every model and effect takes at most 80 draw calls, and its sound does not clip", async () => {
  const { frames } = await show(480, everything, shootAtWall);
  expect(new Set(frames.flatMap(({ events }) => events.map(({ kind }) => kind)))).toEqual(
    new Set(["launch", "impact", "damage", "wreck", "crater", "collapse"]),
  );
  const { drawCalls } = await call("draw", 480, { overlay: true });
  const loudest = await call("hearFight", 8, { effects: 1, music: 1 });
  const peak = Math.max(...loudest.map(({ peak }) => peak));
  if (process.env.FIGURES) console.log({ drawCalls, peak });
  expect(drawCalls).toBeGreaterThan(60);
  expect(drawCalls).toBeLessThanOrEqual(80);
  expect(peak).toBeGreaterThan(0.3);
  expect(peak).toBeLessThan(1);
  const [, withMusic] = await call("hearFight", 2, { effects: 0, music: 1 });
  const [, withNeither] = await call("hearFight", 2, { effects: 0, music: 0 });
  expect(withMusic.rms).toBeGreaterThan(0.005);
  expect(withNeither.peak).toBe(0);
});

test("a tower falls, scrubs back, and is drawn the same after a lost context", async () => {
  const scenario = { world: { terrain, obstacles: [block("tower", 0, 0, [6, 18, 6], 10)] }, tanks: [player()] };
  const { tickOf } = await show(330, scenario, (sim) => command(sim, { aim: { x: 0, z: 0 }, fire: sim.tick === 30 }));
  const falls = tickOf(({ kind }) => kind === "collapse");
  const [standing, toppling, fallen] = [await picture(40), await picture(falls + 20), await picture(330)];
  expect(Math.min(changed(standing, toppling), changed(toppling, fallen))).toBeGreaterThan(400);
  expect(changed(toppling, await picture(falls + 20))).toBe(0);
  expect(changed(standing, await picture(40))).toBe(0);
  // Each batch now has less in it than it will need.
  await call("loseAndRestoreContext");
  expect(changed(toppling, await picture(falls + 20))).toBe(0);
  expect(changed(fallen, await picture(330))).toBe(0);
});

const isBlue = ([red, green, blue]) => blue > 2.2 * red && blue > 1.3 * green;
const isRed = ([red, green, blue]) => red > 1.25 * green && red > 1.25 * blue && Math.abs(green - blue) < 16;

test("cover between the camera and the player does not hide the tank", async () => {
  await show(1, { world: { terrain, obstacles: [block("wall", 0, -52, [40, 16, 6])] }, tanks: [player()] });
  const [seen, hidden] = [count(await picture(1), isBlue), count(await picture(1, { subject: -1 }), isBlue)];
  expect(seen - hidden).toBeGreaterThan(120);
});

test("fog hides a tank that the player cannot see, but not its shot", async () => {
  const world = { terrain, visibility: 45, landscape: "snow" };
  const hiding = [enemy([0, 20], { readyAfter: 0.5 }, { heading: 90, spotter: 200 })];
  const { tickOf, frames } = await show(200, { world, tanks: [player(), ...hiding] });
  const fires = tickOf(({ kind }) => kind === "launch");
  expect(frames[1].player.hidden).toEqual([1]);
  expect(fires).toBeGreaterThan(1);
  const [unseen, flashing] = [await picture(1), await picture(fires + 1)];
  expect(count(await picture(1, { hidesUnseen: false }), isRed)).toBeGreaterThan(count(unseen, isRed) + 30);
  await show(1, { world, tanks: [player()] });
  const empty = await picture(1);
  expect(changed(unseen, empty)).toBe(0);
  expect(changed(flashing, empty)).toBeGreaterThan(100);
});

test.each([
  ["on the ground", enemy([0, 0])],
  ["in the air", enemy([0, 8, 0], undefined, { flying: true })],
])("a forecast's marks are a heat map %s", async (_, target) => {
  const gunner = { team: "blue", position: [30, -60], gunner: { readyAfter: 9, targets: ["ground", "air"] } };
  const run = await show(10, { world: { terrain }, tanks: [player(), gunner, target] });
  const bare = await picture(10, { overlay: true });
  const isYellow = ([red, green, blue]) => red > 215 && green > 200 && blue < 175;
  const yellowWith = async (weightAt) => {
    const [plan] = run.frames[10].plans;
    const places = Array.from({ length: 40 }, (_, index) => ({
      ...plan.path[0],
      x: 6 + 2 * (index % 10),
      z: -34 + index / 5,
    }));
    plan.marks = places.map((point) => ({ point, weight: weightAt(point.x) }));
    await load(run);
    return count(await picture(10, { overlay: true }), isYellow) - count(bare, isYellow);
  };
  const [peaked, even] = [await yellowWith((x) => (x < 11 ? 1 : 0.1)), await yellowWith(() => 1)];
  expect(peaked).toBeGreaterThan(10);
  expect(even).toBeGreaterThan(2 * peaked);
});

test("a wind is seen to blow, and with reduced motion the picture is still", async () => {
  await show(240, { world: { terrain, wind: [12, 0, 0] }, tanks: [player()] });
  expect(changed(await picture(200), await picture(240))).toBeGreaterThan(200);
  expect(changed(await picture(200, { reducedMotion: true }), await picture(240))).toBe(0);
});

test("every voice sounds, from the side that it is on and more faintly from afar", async () => {
  const peaks = (await call("hearVoices")).flat();
  expect(Math.min(...peaks)).toBeGreaterThan(0.02);
  expect(Math.max(...peaks)).toBeLessThanOrEqual(1);
  // Facing +x, −z is to the right.
  const [nearLeft, nearRight] = await call("hearCannon", { x: 0, y: 0, z: -40 });
  const [, farRight] = await call("hearCannon", { x: 0, y: 0, z: -160 });
  expect(nearRight).toBeGreaterThan(2 * nearLeft);
  expect(nearRight).toBeGreaterThan(1.5 * farRight);
});

test("the music swells with the fight, and ends with it", async () => {
  const held = (mood, seconds) => Array(seconds).fill(mood);
  const heard = await call("hearMusic", [...held(0, 5), ...held(0.45, 6), ...held(1, 6), ...held("victory", 9)], 1);
  const level = (from, to) => Math.hypot(...heard.slice(from, to).map(({ rms }) => rms)) / Math.sqrt(to - from);
  const [calm, tense, climax, fanfare, after] = [
    [1, 5],
    [7, 11],
    [13, 17],
    [18, 21],
    [25, 26],
  ].map(([from, to]) => level(from, to));
  const peak = Math.max(...heard.map(({ peak }) => peak));
  if (process.env.FIGURES) console.log({ calm, tense, climax, fanfare, after, peak });
  expect(calm).toBeGreaterThan(0.005);
  expect(tense).toBeGreaterThan(1.1 * calm);
  expect(climax).toBeGreaterThan(1.3 * tense);
  expect(fanfare).toBeGreaterThan(calm);
  expect(after).toBeLessThan(0.001);
  expect(peak).toBeLessThan(0.5);
  const lament = await call("hearMusic", held("defeat", 10), 1);
  expect(lament[1].rms).toBeGreaterThan(0.005);
  expect(lament[9].rms).toBeLessThan(0.001);
});
