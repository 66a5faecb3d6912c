// @module-tag slow
import { expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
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

/** Stands until a salvo is fired, and then tosses a coin: forwards or back, for 4 s. */
const tossingCoins = (seed) => () => {
  const random = createRandom(seed, "coin");
  let [throttle, since] = [0, -Infinity];
  return ({ time, frame }) => {
    if (time - since > 330 && frame.events.some(({ kind }) => kind === "launch"))
      [throttle, since] = [random.between() < 0.5 ? 0.6 : -1, time];
    return { throttle: time - since < 240 ? throttle : 0 };
  };
};

test("a dodge one way or the other escapes the mortar battery less often than the same guns aiming alone", async () => {
  const [player, ...enemies] = MISSIONS.crossfire.tanks;
  const guns = enemies.filter(({ gunner }) => gunner.weapon === "mortar");
  async function salvosThatHurt(change) {
    const battery = guns.map((gun) => ({ ...gun, wave: 1, gunner: { ...gun.gunner, ...change } }));
    const tanks = [{ ...player, position: [0, 0], heading: 90, health: 1e4 }, ...battery];
    let salvos = 0;
    for (const seed of process.env.FIGURES ? SEEDS : SEEDS.slice(0, 2)) {
      const bout = { version: 2, seed, duration: 150, world: { terrain: { size: 1000 } }, mission: {}, tanks };
      const { events } = await playMission(bout, tossingCoins(seed));
      const blows = events.filter(({ kind, tank }) => kind === "damage" && tank === 0);
      salvos += new Set(blows.map(({ shell }) => Math.floor(shell / guns.length))).size;
    }
    return salvos;
  }
  const [alone, covering] = [await salvosThatHurt({ coveringFire: false }), await salvosThatHurt({})];
  report(alone, covering);
  expect(covering).toBeGreaterThan(1.2 * alone);
});
