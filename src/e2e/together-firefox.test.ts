import { expect, test } from "vitest";
import { workFolder } from "./testing/command.ts";
import { CHROMIUM_FLAGS } from "./testing/find-browser.ts";
import { openFirefox } from "./testing/firefox.ts";
import { installWhereToAim } from "./testing/player.ts";
import { arrive, makeRoom, repeatUntil, savedReplay, serve, shoot } from "./testing/room.ts";
import { paceFrames, phase, press } from "./testing/visit.ts";

const { report } = workFolder();
/** A name for loopback that browsers do not trust, so the page has no more than it has on a home network. */
const HOME = "home.test";

const hashOn = async (page) => {
  await page.waitForSelector("[data-hash]");
  return page.evaluate(() => document.querySelector("[data-hash]").dataset.hash);
};

test("over plain HTTP, Chromium and Firefox fight a duel from the title to a rematch, and then a co-op wave", async () => {
  const { site } = await serve(HOME);
  const flags = [...CHROMIUM_FLAGS, "--no-proxy-server", `--host-resolver-rules=MAP ${HOME} 127.0.0.1`];
  const { page: ada, problems } = await arrive(site, "", "Ada", { flags });
  const firefox = await openFirefox({ "network.dns.localDomains": HOME, "network.proxy.type": 0 });
  const bo = firefox.page;
  await bo.evaluateOnNewDocument(paceFrames);
  await bo.evaluateOnNewDocument(installWhereToAim);

  await bo.goto(await makeRoom(ada));
  await ada.waitForSelector('[data-seats="2"]');
  for (const page of [ada, bo]) expect(await page.evaluate("isSecureContext")).toBe(false);
  await press(ada, "1");
  await ada.waitForSelector('[aria-label="Rounds to win"] [aria-pressed="true"]:text-is("1")');
  await press(ada, "Start");
  await phase(bo, "playing");
  await repeatUntil(ada, '[data-phase="results"]', async (turn) => {
    await shoot(ada);
    // Bo moves and fires a little, and is otherwise an easy mark.
    if (turn % 12 === 0) await bo.keyboard.press("w", { delay: 300 });
    if (turn % 24 === 18) await shoot(bo);
  });

  const hash = await hashOn(ada);
  expect(await hashOn(bo)).toBe(hash);
  expect(await ada.getByLabel("Debrief", { exact: true }).textContent()).toMatch(/predictab/i);
  await ada.waitForSelector(".game:not(.guarded)");
  const duel = await savedReplay(ada);
  expect(duel.commands.filter(({ seat, command }) => seat === 0 && command.fire)).not.toEqual([]);
  expect(duel.commands.filter(({ seat, command }) => seat === 1 && command.throttle === 1)).not.toEqual([]);
  expect(report("replay", duel.path)).toMatchObject({ verified: true, hash });

  await press(ada, "Rematch");
  await bo.waitForFunction(() => document.body.textContent.includes("Ada wants a rematch"));
  await bo.waitForSelector(".game:not(.guarded)");
  await bo.click('[aria-label="Results"] button.primary');
  for (const page of [ada, bo]) await phase(page, "playing");

  await ada.keyboard.press("Escape");
  await ada.getByLabel("Menu", { exact: true }).getByRole("link", { name: "Leave" }).click();
  await bo.goto(await makeRoom(ada));
  await ada.waitForSelector('[data-seats="2"]');
  await press(ada, "Co-op");
  await ada.getByRole("combobox", { name: "Mission" }).selectOption("first-shots");
  await bo.waitForFunction(() => document.querySelector("select")?.value === "first-shots");
  await press(ada, "easy");
  await ada.waitForSelector('[aria-label="Difficulty"] [aria-pressed="true"]:text-is("easy")');
  await press(ada, "Start");
  await phase(bo, "playing");
  await repeatUntil(ada, ".minimap .mark", async () => {
    await bo.mouse.move(320, 200);
    await bo.keyboard.press("f");
  });
  await repeatUntil(ada, '[data-wave]:not([data-wave="1"])', () => Promise.all([shoot(ada), shoot(bo)]));
  await bo.waitForSelector('[data-wave]:not([data-wave="1"])');
  await ada.keyboard.press("Escape");
  expect(report("replay", (await savedReplay(ada)).path)).toMatchObject({ verified: true });
  for (const page of [ada, bo]) expect(await page.evaluate("document.body.innerText")).not.toContain("differently");
  expect([...problems, ...firefox.problems]).toEqual([]);
});
