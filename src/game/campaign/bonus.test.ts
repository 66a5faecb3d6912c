// @module-tag slow
import { expect, test } from "vitest";
import { report } from "../../sim/testing/report.ts";
import { bot, playMission } from "../testing/bot/bot.ts";
import { MISSIONS, PARTS, SEEDS, summarise } from "../testing/campaign.ts";
import { testMissions } from "../testing/mission-tests.ts";

testMissions(PARTS.bonus);

test.each([
  ["closing to 45 m", "aces"],
  ["aiming where a wall must stop it", "yards"],
])("%s hits a surfer at least twice as often as leading it from afar", async (_, id) => {
  const [player, ...enemies] = MISSIONS[id].tanks;
  const surfer = enemies.find(({ driver }) => driver.kind === "surfer");
  const tanks = [player, { ...surfer, wave: 1, health: 1e5, gunner: undefined }];
  const bout = { ...MISSIONS[id], duration: 90, tanks };
  async function accuracy(ignores?) {
    const runs = [];
    for (const seed of process.env.FIGURES ? SEEDS : SEEDS.slice(0, 2))
      runs.push(await playMission(bout, bot(seed, ignores)));
    return summarise(runs).accuracy;
  }
  const [led, trapped] = [await accuracy("aces"), await accuracy()];
  report(id, led, trapped);
  expect(trapped).toBeGreaterThan(2 * led);
});
