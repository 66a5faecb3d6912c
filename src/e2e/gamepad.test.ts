import { expect, test } from "vitest";
import { choose, hold, moveTo, tap, tilt, withGamepad } from "./testing/gamepad.ts";
import { asPlayer, metresDriven, play, playUntil, storedSave } from "./testing/player.ts";
import { phase, readNumber, visit, waitForFrames, waitForNumber } from "./testing/visit.ts";

const withPad = (save, id) => ({ prepare: (page) => asPlayer(save)(page).then(() => withGamepad(page, id)) });

/** Runs in the page: pushes the right stick towards where to aim, and drives in circles once an enemy shoots back. */
async function fightWithSticks(until) {
  const isOn = () => document.querySelector('[data-phase="playing"]') && !document.querySelector(until);
  for (let frame = 0; isOn(); frame++) {
    const goal = whereToAim();
    const sight = document.querySelector(".crosshair")?.getBoundingClientRect();
    const [x, y] = goal && sight ? [goal.x - sight.x - sight.width / 2, goal.y - sight.y - sight.height / 2] : [0, 0];
    const off = Math.hypot(x, y);
    const push = off < 2 ? 0 : Math.min(1, 0.2 + Math.sqrt(off) / 12) / off;
    const isShotAt = /DIRECT|LINEAR|TURN/.test(document.querySelector(".markers")?.textContent);
    gamepad.axes = [...(isShotAt ? [Math.sin(frame / 14), Math.cos(frame / 14)] : [0, 0]), x * push, y * push];
    gamepad.buttons[7].value = Number(goal !== null && off < 8);
    await window.play(0.1);
  }
  gamepad.axes = [0, 0, 0, 0];
  gamepad.buttons[7].value = 0;
}

/** A menu that comes up in mid-fight is deaf for a moment. */
const menuListens = (page) => page.locator(".game:not(.guarded) .menu").waitFor();

test("from the title, the first mission is won with a gamepad alone, and the next one begun", async () => {
  const { page, problems } = await visit("", withPad());
  await tap(page, "south");
  await choose(page, "link", "First shots");
  await phase(page, "briefing");
  expect(await page.getByLabel("Briefing").textContent()).toMatch(/Left stick drive.*RT fire.*A choose B back/);
  await choose(page, "button", "Easy");
  await tap(page, "start");
  await waitForNumber(page, "tick", 0);
  await page.evaluate(fightWithSticks, "[data-phase=results]");
  expect(await page.getByRole("heading", { level: 2 }).textContent()).toBe("Victory");
  expect(await page.evaluate(() => rumbles.length)).toBeGreaterThan(4);

  await menuListens(page);
  await choose(page, "link", "Next mission");
  await page.getByRole("heading", { name: "Ambush" }).waitFor();
  await tap(page, "east");
  await page.getByLabel("Missions").waitFor();
  expect([Object.keys((await storedSave(page)).missions["first-shots"]), problems]).toEqual([["easy"], []]);
});

test("settings are changed with the pad and take effect, prompts follow the device, and unplugging pauses", async () => {
  const { page, problems } = await visit(
    "#/play/ridge",
    withPad({ settings: { pad: { rumble: 0.1 } } }, "054c-0ce6-DualSense Wireless Controller"),
  );
  await tap(page, "south");
  await waitForNumber(page, "tick", 0);
  await tilt(page, "left", 0.3, -0.3);
  expect(await metresDriven(page, 2)).toBeGreaterThan(2);
  await tap(page, "start");
  await tilt(page, "left", 0, 0);

  await choose(page, "button", "Settings");
  for (const [name, way, steps] of [
    ["Music", "right", 2],
    ["Left dead zone", "right", 5],
    ["Rumble", "left", 2],
  ]) {
    await moveTo(page, page.getByRole("slider", { name }));
    await tap(page, ...Array(steps).fill(way));
  }
  await moveTo(page, page.getByRole("button", { name: "High" }));
  await tap(page, "right");
  await choose(page, "button", "Next weapon");
  await tap(page, "east");
  await page.getByRole("button", { name: "Next weapon Circle" }).waitFor();
  expect((await storedSave(page)).settings).toMatchObject({
    musicVolume: 0.1,
    pad: { deadZones: { left: 0.45, right: 0.15 }, rumble: 0, buttons: { nextWeapon: 1 } },
  });
  await tap(page, "east", "east");
  await phase(page, "playing");

  await play(page, 2);
  await page.evaluate(() => rumbles.splice(0));
  await tilt(page, "left", 0.3, -0.3);
  await tap(page, "east");
  await hold(page, "rightTrigger");
  await playUntil(page, ".weapon.chosen .meter > [style*=quiet]");
  expect([await metresDriven(page, 1), await page.evaluate(() => rumbles)]).toEqual([expect.closeTo(0, 0), []]);
  expect(await page.locator(".weapon.chosen").textContent()).toContain("autocannon");

  const reminders = page.locator(".reminders");
  expect(await reminders.textContent()).toContain("R2 fire");
  await page.keyboard.press("KeyQ");
  await reminders.getByText("Left click").waitFor();
  await tap(page, "leftBumper");
  await reminders.getByText("R2").waitFor();

  await page.evaluate(() => Object.assign(gamepad, { connected: false }));
  await page.getByText("The gamepad was unplugged").waitFor();
  await waitForFrames(page);
  const tick = await readNumber(page, "tick");
  await play(page, 1);
  expect([await readNumber(page, "tick"), problems]).toEqual([tick, []]);
});

test("sentries are placed with the pad, stand there in the fight, and are kept for a retry", async () => {
  const { page, problems } = await visit("#/play/sentries", withPad());
  const placeOf = async (sentry) =>
    (await page.locator("[data-sentry]").nth(sentry).getAttribute("data-sentry")).split(",").map(Number);
  await tap(page, "south");
  const [x, z] = await placeOf(1);
  await choose(page, "button", "Sentry 2");
  await tap(page, "right", "east");
  expect(await placeOf(1)).toEqual([x, z]);
  await tap(page, "south", "right", "right", "south");
  expect(await page.getByRole("status").textContent()).toBe("Another tank needs that room.");
  await tap(page, "up", "up", "up", "south", "right", "right", "right", "south");
  const moved = await placeOf(1);
  expect(moved[0]).toBeGreaterThan(x);
  expect(moved[1]).toBeGreaterThan(z);

  await tap(page, "start");
  await page.locator(".plate", { hasText: "TURN sentry" }).waitFor();
  const spots = await page
    .locator(".minimap path.ally")
    .evaluateAll((marks) =>
      marks.map(({ transform }) => [transform.baseVal[0].matrix.e, transform.baseVal[0].matrix.f]),
    );
  expect(spots).toContainEqual(moved.map((metres) => expect.closeTo(metres, 0)));

  await tap(page, "start");
  await choose(page, "button", "Retry");
  expect(await placeOf(1)).toEqual(moved);
  expect(await page.getByLabel("Sentry 2 aims").getByRole("button", { pressed: true }).textContent()).toBe("TURN");
  expect(problems).toEqual([]);
});

test("the seed of the day waits for an upgrade between waves, and keeps a best score of its own", async () => {
  const { page, problems } = await visit("#/play/daily", {
    prepare: async (page) => {
      await withPad({ settings: { difficulty: "easy" } }).prepare(page);
      await page.addInitScript(() => {
        const toISOString = Date.prototype.toISOString;
        Date.prototype.toISOString = function () {
          return toISOString.call(this).replace(/.*T/, "2027-01-05T");
        };
      });
    },
  });
  await page.getByText("5 January 2027").waitFor();
  await tap(page, "south");
  await waitForNumber(page, "tick", 0);
  await page.evaluate(fightWithSticks, "[data-phase=choosing]");
  await menuListens(page);
  const tick = await readNumber(page, "tick");
  await play(page, 1);
  expect([await readNumber(page, "tick"), await page.locator(".upgrades button").count()]).toEqual([tick, 3]);
  await tap(page, "right");
  const name = await page.locator(":focus b").textContent();
  await tap(page, "south");
  await play(page, 1);

  await tap(page, "start");
  await page.getByText(`Upgrades: ${name}`).waitFor();
  await choose(page, "link", "Missions");
  await page.getByRole("link", { name: /Seed of the day Best \d+, wave 2/ }).waitFor();
  const { daily, endless } = await storedSave(page);
  expect([Object.keys(daily), endless, problems]).toEqual([["20270105"], {}, []]);
});
