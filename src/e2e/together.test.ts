import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "vitest";
import { workFolder } from "./testing/command.ts";
import { arrive, makeRoom, repeatUntil, savedReplay, serve } from "./testing/room.ts";
import { openFile, phase, press, readNumber, visit, waitForNumber } from "./testing/visit.ts";

const { report } = workFolder();

/** Nothing in it can end it, however long a slow machine takes. */
const PEACE = {
  version: 2,
  name: "Peace",
  duration: 3000,
  world: { terrain: { size: 300 } },
  mission: {},
  tanks: [
    { team: "blue", position: [0, 0], invulnerable: true, player: {} },
    { team: "red", position: [0, 90], health: 1e6 },
  ],
};

async function hostPeace(page) {
  await page.waitForSelector('[data-seats="2"]');
  await press(page, "Own mission");
  await openFile(page, "peace.json", JSON.stringify(PEACE));
  await page.getByRole("group", { name: "Difficulty" }).waitFor();
  await press(page, "Start");
}

async function twoInAFight(prepare?) {
  const { site, server } = await serve();
  const { page: ada, problems } = await arrive(site, "", "Ada");
  const { page: bo } = await arrive(site, (await makeRoom(ada)).slice(site.length), "Botany", { prepare });
  await hostPeace(ada);
  for (const page of [ada, bo]) await phase(page, "playing");
  return { ada, bo, server, problems };
}

const seatText = (page, name) => page.locator(".roster li", { hasText: name });

test("on a static host the page says how to start a relay", async () => {
  const { page } = await visit("#/together");
  await page.getByText("npx deflection serve --host").waitFor();
  await page.getByRole("link", { name: "To the title" }).click();
  await page.getByRole("heading", { name: "Deflection" }).waitFor();
});

test("the lobby shows names as text, refuses what cannot be played, and outlives its maker", async () => {
  const { site } = await serve();
  const name = "<img src=x>";
  const { page: ada, problems } = await arrive(site, "", name);
  const link = await makeRoom(ada);
  await press(ada, "Start");
  await ada.getByText("A match needs two seats").waitFor();
  await press(ada, "Own mission");
  const coded = { ...PEACE, tanks: [PEACE.tanks[0], { ...PEACE.tanks[1], gunner: { predictor: "custom" } }] };
  await openFile(ada, "coded.json", JSON.stringify(coded));
  await ada.getByText("runs no code").waitFor();
  await press(ada, "Duel");
  await press(ada, "Teams");
  await press(ada, "Add a bot");

  const { page: bo } = await arrive(site, link.slice(site.length), "Bo");
  await bo.getByText(`${name} will start the match`).waitFor();
  expect(await bo.locator("#screen img").count()).toBe(0);
  expect(await bo.getByRole("combobox", { name: "Arena" }).isDisabled()).toBe(true);
  for (const page of [ada, bo]) {
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(["wcag2a", "wcag2aa"]).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
  await ada.getByRole("link", { name: "Leave" }).click();
  await bo.getByRole("button", { name: "Start" }).waitFor();
  await bo.goto(`${site}#/together/${"0".repeat(20)}`);
  await bo.getByRole("heading", { name: "You cannot join" }).waitFor();
  expect(problems).toEqual([]);
});

test("a reload rejoins its seat, a silent tab gives it to a bot, and a dead relay leaves the replay", async () => {
  const { ada, bo, server, problems } = await twoInAFight((page) =>
    page.addInitScript(() =>
      new MutationObserver(() => {
        window.sawProgress ||= document.querySelector("[role=progressbar]") !== null;
      }).observe(document, { childList: true, subtree: true }),
    ),
  );
  await waitForNumber(bo, "tick", 120);
  // As in a hidden tab, no more frames are drawn.
  await bo.evaluate("requestAnimationFrame = () => 0");
  await seatText(ada, "Botany").getByText("bot", { exact: true }).waitFor();
  await waitForNumber(ada, "tick", 900);
  const reached = await readNumber(ada, "tick");
  await bo.reload();
  await waitForNumber(bo, "tick", reached);
  await phase(bo, "playing");
  expect(await bo.evaluate("sawProgress")).toBe(true);
  expect(await bo.locator('.roster [aria-current="true"] b').textContent()).toBe("Botany");
  await repeatUntil(ada, ".minimap .mark", async () => {
    await bo.mouse.move(500, 300);
    await bo.keyboard.press("f");
  });
  expect(problems).toEqual([]);

  server.kill("SIGKILL");
  await ada.getByText("The connection has dropped").waitFor();
  // The sight needs no relay.
  const reading = () => ada.locator(".markers .label", { hasText: " s · " }).textContent();
  await ada.mouse.move(300, 330);
  const near = await reading();
  await ada.mouse.move(700, 250);
  await expect.poll(reading, { timeout: 20_000 }).not.toBe(near);
  for (const page of [ada, bo]) {
    await page.getByText("The connection to the relay was lost").waitFor();
    const { path, frames } = await savedReplay(page);
    expect(frames.ticks).toBeGreaterThan(reached);
    expect(report("replay", path)).toMatchObject({ verified: true });
  }
  await bo.evaluate(() => location.assign("#/replays"));
  await bo.getByRole("link", { name: "Peace" }).first().waitFor();
  expect(JSON.parse(await bo.evaluate('localStorage["deflection.save"]')).missions ?? {}).toEqual({});
});

test("a doctored client is told to be out of step, and each side can save its replay", async () => {
  // Its sim is given a throttle that nobody sent.
  const doctor = (page) =>
    page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (sent, ...rest) {
        const isAdvance = sent.path?.[0] === "advance";
        const message = isAdvance ? structuredClone(sent) : sent;
        if (isAdvance) for (const { command } of message.argumentList[2].value) Object.assign(command, { throttle: 1 });
        return post.call(this, message, ...rest);
      };
    });
  const { ada, bo } = await twoInAFight(doctor);
  await repeatUntil(bo, '[aria-label="Stopped"]', (turn) => bo.mouse.move(400 + (turn % 50), 300));
  const verified = [];
  for (const page of [ada, bo]) {
    await page.getByRole("heading", { name: "Out of step" }).waitFor();
    expect(await page.getByRole("alert").textContent()).toMatch(/^At \d:\d\d, the game came out differently for /);
    verified.push(report("replay", (await savedReplay(page)).path).verified);
  }
  expect(verified).toEqual([true, false]);
});
