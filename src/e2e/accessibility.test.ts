import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "vitest";
import { TABS } from "../app/screens/sandbox/session.ts";
import { hurried, lowQuality, openFile, phase, press, visit, waitForNumber } from "./testing/visit.ts";

/** Opens the product, with a `check` that notes what axe finds wrong with the screen as it is. */
async function audit(route) {
  const { page } = await visit(route, { prepare: lowQuality });
  const faults = [];
  async function check(screen) {
    // Text that is fading in has less contrast than it will have.
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) animation.cancel();
    });
    const axe = new AxeBuilder({ page }).setLegacyMode().withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]);
    const { violations, passes } = await axe.analyze();
    expect(passes.length).toBeGreaterThan(3);
    for (const { id, nodes } of violations) faults.push(`${screen}: ${id}: ${nodes[0].html.slice(0, 150)}`);
  }
  const go = (hash) => page.evaluate((hash) => location.assign(hash), hash);
  return { page, faults, check, go };
}

test("axe finds nothing wrong with the menus, the bench or a replay", async () => {
  const { page, faults, check, go } = await audit("#/");
  await check("title");
  for (const screen of ["play", "guide", "settings", "range", "bench", "replays"]) {
    const before = await page.locator("#screen").textContent();
    await go(`#/${screen}`);
    await expect.poll(() => page.locator("#screen").textContent(), { timeout: 60_000 }).not.toBe(before);
    await check(screen);
  }
  await openFile(page, "old.replay", readFileSync("src/app/released/replay-1.replay"));
  await page.getByLabel("Timeline").waitFor();
  await check("replay");
  expect(faults).toEqual([]);
});

test("axe finds nothing wrong with any part of a mission", async () => {
  const { page, faults, check, go } = await audit("#/play/sentries");
  await check("briefing");
  await page.keyboard.press("Enter");
  await phase(page, "placing");
  await check("sentries");
  const tanks = [
    { team: "blue", position: [0, 0], health: 30, player: {} },
    { team: "red", position: [0, 60], gunner: { reload: 1, readyAfter: 1 } },
  ];
  await go("#/");
  await page.getByRole("heading", { name: "Deflection" }).waitFor();
  await openFile(page, "short.json", JSON.stringify({ version: 1, mission: {}, tanks }));
  await press(page, "Start");
  await waitForNumber(page, "tick", 2);
  await page.keyboard.press("Escape");
  await phase(page, "paused");
  await check("pause and HUD");
  await press(page, "Resume");
  await hurried(page, () => phase(page, "results"));
  await check("results");
  expect(faults).toEqual([]);
});

test("axe finds nothing wrong with any of the sandbox's panels", async () => {
  const { page, faults, check } = await audit("#/sandbox");
  await hurried(page, () => waitForNumber(page, "hits", 1));
  await press(page, "Pause");
  for (const tab of TABS) {
    await page.getByRole("group", { name: "Panel" }).getByRole("button", { name: tab }).click();
    if (tab === "code") await page.locator(".cm-editor").waitFor();
    await check(tab);
  }
  await press(page, "Gallery");
  await check("gallery");
  expect(faults).toEqual([]);
});
