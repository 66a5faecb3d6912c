import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { asPlayer, metresDriven, play, playUntil, storedSave } from "./testing/player.ts";
import {
  lowQuality,
  openFile,
  phase,
  press,
  readNumber,
  visit,
  waitForFrames,
  waitForNumber,
  withSave,
} from "./testing/visit.ts";

const chosenWeapon = async (page) => {
  await waitForFrames(page);
  return (await page.locator(".weapon.chosen").textContent()).match(/[a-z]{4,}/)[0];
};

/** Looks at the frame for the green lead ring, as a player does, and gives its middle in the page's pixels. */
const findLeadRing = (page) =>
  page.evaluate(async () => {
    const { data, width } = await window.look();
    const [xs, ys] = [[], []];
    for (let at = 0; at < data.length; at += 4) {
      if (Math.abs(data[at] - 0x5f) + Math.abs(data[at + 1] - 0xf2) + Math.abs(data[at + 2] - 0xc0) > 30) continue;
      xs.push((at / 4) % width);
      ys.push(Math.floor(at / 4 / width));
    }
    const middle = (values) => ((Math.min(...values) + Math.max(...values)) / 2) * (innerWidth / width);
    return { x: middle(xs), y: middle(ys) };
  });

const PLAYER = { team: "blue", position: [0, 0], player: { weapons: ["cannon", "autocannon", "mortar", "missile"] } };

/** A small mission, opened from the title and begun. */
async function playMission(tanks, save = {}) {
  const visited = await visit("", { prepare: asPlayer(save) });
  await openFile(visited.page, "mine.json", JSON.stringify({ version: 1, mission: {}, tanks }));
  await start(visited.page);
  return visited;
}

const keptReplays = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("deflection.replays"));
    return resultOf(database.transaction("replays").objectStore("replays").getAllKeys()).finally(() =>
      database.close(),
    );
  });

async function start(page) {
  await press(page, "Start");
  await waitForNumber(page, "tick", 0);
}

test("from the title, the first mission is won with keys and mouse, and is still won after a reload", async () => {
  const { page, problems } = await visit("", {
    prepare: asPlayer({ settings: { difficulty: "easy", keys: { retry: "Enter" } } }),
  });
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "First shots" }).waitFor();
  expect(await page.getByRole("link", { name: "Ambush" }).count()).toBe(0);
  await page.keyboard.press("Enter");
  await phase(page, "briefing");
  await page.keyboard.press("Enter");
  await waitForNumber(page, "tick", 0);

  await play(page, 0.2);
  const target = await page.evaluate(() => whereToAim());
  await page.mouse.move(target.x + 40, target.y);
  await playUntil(page, "[data-lead]");
  const [drawn, told] = [await findLeadRing(page), await page.evaluate(() => whereToAim())];
  expect(Math.hypot(drawn.x - told.x, drawn.y - told.y)).toBeLessThan(6);

  await page.mouse.down();
  const look = async () => {
    await window.play(0.2);
    return {
      phase: document.querySelector(".game").dataset.phase,
      wave: Number(document.querySelector("[data-wave]")?.dataset.wave),
      spot: whereToAim(),
    };
  };
  let isDriving = false;
  for (let seen = await page.evaluate(look); seen.phase === "playing"; seen = await page.evaluate(look)) {
    if (seen.spot) await page.mouse.move(seen.spot.x, seen.spot.y);
    if (isDriving || seen.wave < 3) continue;
    await page.keyboard.down("KeyW");
    await page.keyboard.down("ArrowRight");
    isDriving = true;
  }
  await page.mouse.up();
  expect({ isDriving, heading: await page.getByRole("heading", { level: 2 }).textContent() }).toEqual({
    isDriving: true,
    heading: "Victory",
  });

  // Enter is Retry's key here, but on a link it follows the link.
  await page.keyboard.press("Enter");
  await page.getByLabel("Briefing").getByRole("heading", { name: "Ambush" }).waitFor();
  await page.getByRole("link", { name: "Missions" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Ambush" }).waitFor();
  expect(await page.getByRole("img", { name: "Win: earned" }).count()).toBe(1);
  expect(problems).toEqual([]);
});

test("progress and settings that another tab stores are shown at once", async () => {
  const { page } = await visit("#/play", { prepare: asPlayer() });
  expect(await page.getByRole("link", { name: "Ambush" }).count()).toBe(0);
  const missions = { "first-shots": { hard: { time: 50, accuracy: 1 } } };
  const text = JSON.stringify({ version: 2, settings: { difficulty: "hard" }, missions });
  await page.evaluate((text) => {
    const otherTab = open();
    otherTab.localStorage.setItem("deflection.save", text);
    otherTab.close();
  }, text);
  await playUntil(page, 'a[href="#/play/ambush"]');
  expect(await page.getByRole("button", { pressed: true }).textContent()).toBe("hard");
});

test("rebinding needs no focus, says what it refuses, and takes a mouse button or a key by its place", async () => {
  const { page, problems } = await visit("#/play/battery", { prepare: asPlayer() });
  await start(page);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await press(page, "Settings");
  const row = (name) => page.getByRole("button", { name });
  const status = () => page.getByRole("status").last().textContent();

  await row("Weapon 3").click();
  // Safari gives a clicked button no focus.
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("Control");
  expect(await status()).toContain("Ctrl cannot be used");
  await page.keyboard.press("KeyM");
  await row("Weapon 2").click();
  await row("Weapon 2").click({ button: "right" });
  expect(await status()).toBe("Zoom had that, and is now on Shift.");
  await row("Weapon 1").click();
  await row("Forward").click();
  await page.keyboard.press("Escape");
  expect((await storedSave(page)).settings).toMatchObject({
    keys: { weapon3: "KeyM" },
    mouse: { 0: "fire", 2: "weapon2" },
  });

  await page.keyboard.press("Escape");
  await row("Resume").waitFor();
  await page.keyboard.press("Escape");
  await phase(page, "playing");
  // On a French keyboard, the key in M's place types a comma.
  const input = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"]) await input.send("Input.dispatchKeyEvent", { type, code: "KeyM", key: "," });
  expect(await chosenWeapon(page)).toBe("mortar");
  await page.mouse.click(500, 200, { button: "right" });
  expect([await chosenWeapon(page), problems]).toEqual(["autocannon", []]);
});

test("a second mouse button zooms while the first fires, a swipe is one weapon, and no key sticks after Cmd", async () => {
  const { page, problems } = await playMission([PLAYER, { team: "red", position: [20, 120] }]);
  await play(page, 0.5);
  const inView = () => page.locator('.plate.enemy[data-in-view="true"]').count();
  const isReloading = async () => (await page.locator(".weapon.chosen .meter > [style*=quiet]").count()) > 0;
  expect(await inView()).toBeGreaterThan(0);
  await page.mouse.move(512, 380);
  await page.mouse.down();
  await page.mouse.down({ button: "right" });
  await play(page, 1);
  expect({ inView: await inView(), isReloading: await isReloading() }).toEqual({ inView: 0, isReloading: true });
  await page.mouse.up();
  await play(page, 2.5);
  expect({ inView: await inView(), isReloading: await isReloading() }).toEqual({ inView: 0, isReloading: false });
  await page.mouse.up({ button: "right" });

  const input = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  for (let event = 0; event < 40; event++) {
    const glide = { deltaX: 0, deltaY: Math.round(90 * 0.96 ** event), timestamp: began + 0.025 * event };
    await input.send("Input.dispatchMouseEvent", { type: "mouseWheel", x: 512, y: 300, ...glide });
  }
  expect(await chosenWeapon(page)).toBe("autocannon");

  // macOS never reports that S came up.
  await page.keyboard.down("KeyS");
  expect(await metresDriven(page, 1.5)).toBeGreaterThan(2);
  await page.keyboard.press("Meta");
  await play(page, 2.5);
  expect([await metresDriven(page, 0.5), problems]).toEqual([expect.closeTo(0, 0), []]);
});

test("firing on through a death presses nothing, and the difficulty can be changed for the retry", async () => {
  const enemy = { team: "red", position: [60, 0], gunner: { weapon: "cannon", damage: 500 } };
  const { page, problems } = await playMission([PLAYER, enemy], { settings: { difficulty: "hard" } });
  await page.keyboard.down("Space");
  await playUntil(page, '[data-phase="results"]');
  await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await page.keyboard.press("Space");
  await page.locator(".game:not(.guarded)").waitFor();
  await page.keyboard.press("Space");
  await waitForFrames(page);
  expect(await page.getByLabel("Results").textContent()).toContain("knocked out");

  await press(page, "normal");
  await page.keyboard.press("KeyR");
  await page.locator(".armour", { hasText: "100" }).waitFor();
  expect(await readNumber(page, "tick")).toBe(0);
  await page.keyboard.press("Escape");
  await press(page, "easy");
  await page.getByText("This attempt stays on normal.").waitFor();
  await press(page, "Retry on easy");
  await phase(page, "playing");
  expect(problems).toEqual([]);
});

test("the title opens a mission's file, says why it cannot open a bad one, and its replay leads back to its results and sentries", async () => {
  const { page, problems } = await visit("", { prepare: asPlayer() });
  await openFile(page, "typo.json", '{ "version": 1, "tanks": [], "mision": {} }');
  expect(await page.getByRole("alert").textContent()).toMatch(/typo.json:1:30.*did you mean "mission"/);
  const mine = {
    version: 1,
    name: "Mine",
    mission: { goal: "survive" },
    tanks: [
      { team: "blue", position: [0, 0], player: {} },
      { team: "red", position: [0, 50], health: 1 },
      { team: "blue", position: [40, -40], sentry: true, gunner: { maxRange: 20 } },
    ],
  };
  const before = await storedSave(page);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, JSON.stringify(mine));
  expect(await page.getByLabel("Briefing").textContent()).toMatch(/Your own mission.*wave after wave for a score/);
  await press(page, "Place sentries");
  await press(page, "Sentry 1");
  await page.keyboard.press("ArrowRight");
  await waitForFrames(page);
  const sentrySpot = () => page.locator("[data-sentry] .zone").getAttribute("cx");
  const carriedTo = await sentrySpot();
  expect(carriedTo).not.toBe("40");
  await start(page);
  await play(page, 0.5);
  const { x, y } = await page.evaluate(() => whereToAim());
  await page.mouse.move(x, y);
  await page.keyboard.down("Space");
  while (!(await page.locator(".objective").textContent()).includes("0 left")) await play(page, 0.1);
  await page.keyboard.up("Space");
  await page.keyboard.press("Space");
  await playUntil(page, '[data-phase="results"]');
  const results = await page.getByLabel("Results").textContent();
  expect(results).toMatch(/VictoryScore110/);
  expect(await page.getByRole("img", { name: "Win: earned" }).count()).toBe(1);

  const follow = (name) => page.getByRole("link", { name, exact: true }).click();
  await follow("Watch replay");
  await follow("Results");
  await phase(page, "results");
  expect(await page.getByLabel("Results").textContent()).toBe(results);
  await follow("Watch replay");
  await follow("Retry");
  expect(await sentrySpot()).toBe(carriedTo);

  // The attempt is stored while it is still being fought, and the last one's late tap fires nothing in it.
  await start(page);
  await play(page, 1.5);
  await expect.poll(() => keptReplays(page), { timeout: 100_000 }).toHaveLength(2);
  await page.evaluate((key) => location.assign(`#/replays/${key}`), (await keptReplays(page))[1]);
  await page.getByText("There were none.").waitFor();
  await page.goBack();
  await follow("Back");
  await page.getByRole("heading", { name: "Deflection" }).waitFor();
  expect([await storedSave(page), problems]).toEqual([before, []]);
});

test("in a window of 900 × 560, every screen fits and no text is under 11 pixels", async () => {
  const { page, problems } = await visit("", { prepare: asPlayer() });
  await page.setViewportSize({ width: 900, height: 560 });
  const check = async (name) => {
    await waitForFrames(page);
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll("#screen :not(svg *)")].flatMap((element) => {
        const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
        const isSmall = hasText && Number.parseFloat(getComputedStyle(element).fontSize) < 11;
        const overflows =
          element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
        return isSmall || (overflows && element.matches(".menu")) ? element.outerHTML.slice(0, 80) : [];
      }),
    );
    expect(faults, name).toEqual([]);
  };
  const screens = {
    "#/": [],
    "#/play": [],
    "#/settings": ["Gamepad"],
    "#/guide": ["Aiming", "Weapons", "Enemies"],
    "#/sandbox": ["shots", "settings", "compare"],
    "#/bench": [],
    "#/play/fog": [],
    "#/play/student": [],
    "#/play/sentries": ["Place sentries", "Start", "Pause Esc"],
  };
  for (const [route, buttons] of Object.entries(screens)) {
    await page.evaluate((route) => location.assign(route), route);
    for (const button of [undefined, ...buttons]) {
      if (button) await press(page, button);
      if (route.startsWith("#/play/")) await waitForNumber(page, "tick", 0);
      await check(`${route} ${button}`);
    }
  }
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

test("the range page gives the firing range's figures", async () => {
  const { page, problems } = await visit("#/range", { prepare: lowQuality });
  await page.getByRole("button", { name: "Quick run" }).click();
  await page.getByRole("row", { name: "parked" }).getByTitle("45 of 45").last().waitFor();
  expect(problems).toEqual([]);
});

/** Runs in the page. */
function countDraws() {
  const seen = Object.assign(window, { draws: 0, mostDraws: 0 });
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      seen.mostDraws = Math.max(seen.mostDraws, ++seen.draws);
      draw.apply(this, values);
    };
  }
  requestAnimationFrame(function nextFrame() {
    seen.draws = 0;
    requestAnimationFrame(nextFrame);
  });
}

test("the last mission and the one with most to break, fought all at once, take at most 80 draw calls a frame", async () => {
  const [student, breach] = ["16-student", "9-breach"].map((name) =>
    JSON.parse(readFileSync(`assets/missions/${name}.json`, "utf8")),
  );
  const isPlayer = ({ player }) => player;
  const tanks = [
    { ...breach.tanks.find(isPlayer), player: PLAYER.player, health: 1e5 },
    ...[...student.tanks, ...breach.tanks]
      .filter((tank) => !isPlayer(tank))
      .map((tank) => ({ ...tank, wave: 1, delay: 0 })),
  ];
  const { page } = await visit("", {
    prepare: (page) => asPlayer({ settings: { quality: "high" } })(page).then(() => page.addInitScript(countDraws)),
  });
  await openFile(page, "busy.json", JSON.stringify({ ...breach, tanks }));
  await start(page);
  await page.evaluate("mostDraws = 0");
  await page.mouse.move(512, 180);
  for (const key of ["Digit3", "Space", "KeyO"]) await page.keyboard.down(key);
  await play(page, 10);
  const mostDraws = await page.evaluate("mostDraws");
  if (process.env.FIGURES) console.log({ mostDraws });
  expect(mostDraws).toBeGreaterThan(25);
  expect(mostDraws).toBeLessThanOrEqual(80);
});
