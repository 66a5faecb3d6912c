import { readFileSync } from "node:fs";
import { expect, inject, test } from "vitest";
import {
  hurried,
  lowQuality,
  openFile,
  phase,
  press,
  saved,
  sceneName,
  visit,
  waitForFrames,
  waitForNumber,
} from "./testing/visit.ts";

const savedScene = async (page) => JSON.parse(readFileSync(await saved(page, "Save"), "utf8"));
const progress = (page) =>
  page.evaluate(() => {
    const { missions = {}, endless = {} } = JSON.parse(localStorage.getItem("deflection.save"));
    return { missions, endless };
  });

/** Moves the pointer to what can be dragged below a label. The camera may have moved since that was placed. */
async function gripUnder(page, label) {
  for (let tries = 0; tries < 40; tries++) {
    const { x, y, width } = await label.boundingBox();
    const point = { x: x + width / 2, y: y + 6 * (tries % 10) };
    await page.mouse.move(point.x, point.y);
    await waitForFrames(page);
    if (await page.evaluate(() => document.querySelector("canvas").style.cursor === "grab")) return point;
  }
  throw new Error("Nothing under the label can be dragged.");
}

test("a mission is built by clicks and played, and the editor comes back with its undo history", async () => {
  const { page, problems } = await visit("#/sandbox/mission", { prepare: lowQuality });
  await press(page, "Gallery");
  await press(page, "My scene");
  await page.getByText("blue 1: linear").waitFor({ state: "detached" });
  await press(page, "Add a player to this scene");
  await page.mouse.click(400, 330);
  await press(page, "Play mission");
  await page.getByRole("alert").getByText("There is no enemy yet").waitFor();
  await press(page, "Close");
  await press(page, "Add enemies to wave 1");
  await page.mouse.click(600, 250);
  await press(page, "+ Wave");
  await page.getByLabel("Enemy to add").selectOption("turret");
  await page.mouse.click(480, 240);
  await page.keyboard.press("Escape");
  await page.getByLabel("Hint for wave 1").fill("Mind the tank");
  await page.keyboard.press("Enter");
  await page.getByLabel("Goal").selectOption("survive");
  const placed = await savedScene(page);

  // A tank of a later wave is not on the field, and is dragged by its marker.
  await page.waitForSelector('[data-tick="1"]');
  const marker = await gripUnder(page, page.locator(".world-labels").getByText("wave 2", { exact: true }));
  await page.mouse.down();
  await page.mouse.move(marker.x - 60, marker.y + 20, { steps: 3 });
  await page.mouse.up();
  const built = await savedScene(page);
  expect(built).toMatchObject({
    mission: { goal: "survive", hints: ["Mind the tank"] },
    tanks: [{ gunner: {} }, { team: "blue", player: {} }, { team: "red" }, { team: "red", wave: 2 }],
  });
  expect(built.tanks[3].position).not.toEqual(placed.tanks[3].position);

  await press(page, "Play mission");
  await phase(page, "briefing");
  await page.keyboard.press("Enter");
  await waitForNumber(page, "tick", 5);
  await page.getByText("Mind the tank").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Back to the editor").click();
  await page.getByRole("region", { name: "Wave 2" }).waitFor();
  expect(await savedScene(page)).toEqual(built);
  await press(page, "Undo");
  expect(await savedScene(page)).toEqual(placed);
  expect(problems).toEqual([]);
});

// An ally wins it with its first shot.
const WALKOVER = JSON.stringify({
  version: 1,
  name: "Walkover",
  mission: {},
  tanks: [
    { team: "blue", position: [0, 0], player: {} },
    { team: "blue", position: [20, 0], gunner: { speed: 200 } },
    { team: "red", position: [20, 60], health: 1 },
  ],
});

test("a mission's link and file open into the game, and a win leaves the campaign and the open scene alone", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  await openFile(page, "walkover.json", WALKOVER);
  await press(page, "Link");
  const link = await page.getByLabel("Address").inputValue();
  await page.keyboard.press("Escape");
  await page.goto(`${inject("site")}#/sandbox/corner`);
  await page.getByText("The corner").waitFor();

  await page.goto(link);
  await page.reload();
  await phase(page, "briefing");
  await page.keyboard.press("Enter");
  await hurried(page, () => phase(page, "results"));
  expect(await progress(page)).toEqual({ missions: {}, endless: {} });

  await page.goto(link.slice(0, -9));
  expect(await page.getByRole("alert").textContent()).toContain("This link is cut off or damaged");
  await page.getByRole("link", { name: "To the title" }).click();
  await openFile(page, "walkover.json", WALKOVER);
  await phase(page, "briefing");
  expect(page.url()).toBe(link);
  await page.goto(`${inject("site")}#/sandbox`);
  expect(await sceneName(page)).toBe("The corner");
  expect(problems).toEqual([]);
});
