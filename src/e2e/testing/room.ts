import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { readReplay } from "../../replay/file.ts";
import { readTableRows } from "../../replay/replay-frames.ts";
import { BUILT_COMMAND } from "./command.ts";
import { installWhereToAim } from "./player.ts";
import { saved, visit, withSave } from "./visit.ts";

/** Starts `deflection serve` on loopback. With a `hostName`, which the browsers must map there, its site has that name. */
export async function serve(hostName = "127.0.0.1") {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const site = `http://${hostName}:${port}/`;
  const server = spawn(process.execPath, [BUILT_COMMAND, "serve", "--port", port, "--origin", site]);
  onTestFinished(() => void server.kill());
  await once(server.stdout, "data");
  return { site, server };
}

/** Opens a route as someone with a name. */
export function arrive(site, route, name, { flags = undefined, prepare = async (_page) => {} } = {}) {
  const save = JSON.stringify({ version: 3, settings: { name, quality: "low", volume: 0, musicVolume: 0 } });
  return visit(route, {
    site,
    flags,
    async prepare(page) {
      await withSave(save)(page);
      await page.addInitScript(installWhereToAim);
      await prepare(page);
    },
  });
}

/** From the title to a new room's lobby. Gives the room's link. */
export async function makeRoom(page) {
  await page.getByRole("link", { name: "Play together" }).click();
  return page.getByLabel("The room's link").inputValue();
}

const has = (page, selector) => page.evaluate((selector) => document.querySelector(selector) !== null, selector);

/** Does something again and again, in the match's own time, until a page has an element. */
export async function repeatUntil(page, selector, action) {
  const stopped = '[aria-label="Stopped"]';
  for (let turn = 0; !(await has(page, `${selector}, ${stopped}`)); turn++) {
    await action(turn);
    await sleep(250);
  }
  if (selector !== stopped && (await has(page, stopped)))
    throw new Error(await page.evaluate("document.body.innerText"));
}

/** Points at an enemy and taps the fire key. */
export async function shoot(page) {
  const point = await page.evaluate("whereToAim()");
  if (point) await page.mouse.move(point.x, point.y);
  if (await has(page, '[data-phase="playing"]')) await page.keyboard.press(" ");
}

/** Saves the replay from the menu that is open. */
export async function savedReplay(page) {
  const path = await saved(page, "Save replay");
  const { replay, frames } = await readReplay(readFileSync(path), path);
  return { path, replay, frames, commands: readTableRows(replay.commands, "commands") };
}
