// @module-tag slow
import { describe, expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { report } from "../../sim/testing/report.ts";
import { atDifficulty } from "../difficulty.ts";
import { playMission, routine } from "../testing/bot/bot.ts";
import { MISSIONS } from "../testing/campaign.ts";

const { duel } = MISSIONS;

const LOOPS = {
  "a wide circle": () => ({ throttle: 1, steer: 0.4 }),
  "a tight circle": () => ({ throttle: 1, steer: 1 }),
  "a rounded square": (time) => ({ throttle: 1, steer: time % 4 < 1.75 ? 1 : 0 }),
  "a figure of eight": (time) => ({ throttle: 1, steer: time % 14 < 7 ? 1 : -1 }),
  "to and fro": (time) => ({ throttle: time % 6 < 2.5 ? 1 : -1 }),
};

test.each(Object.keys(LOOPS))("driving %s loses the duel, though shooting as well as the bot", async (loop) => {
  const { outcome, hits } = await playMission(duel, routine(LOOPS[loop], 1));
  expect(outcome).toBe("wrecked");
  expect(hits).toBeGreaterThan(0);
});

/** New controls at random, every second or two. */
function erratic(seed) {
  const random = createRandom(seed, "erratic");
  let [controls, until] = [{}, 0];
  return (time) => {
    if (time >= until)
      [controls, until] = [
        { throttle: random.between(0, 1) < 0.2 ? -1 : 1, steer: Math.floor(random.between(-1, 2)) },
        time + random.between(0.8, 2),
      ];
    return controls;
  };
}

describe("each counter-move at least halves its gunner's hit rate", () => {
  const enemies = Object.values(MISSIONS)
    .slice(0, 8)
    .flatMap(({ tanks }) => tanks)
    .filter(({ gunner, driver }) => gunner?.weapon === "cannon" && driver?.kind === "skirmisher");

  /** The campaign's own tank of that kind, keeping its own range, on an open field. */
  async function hitRate(predictor, createControls) {
    const enemy = enemies.findLast(({ gunner }) => gunner.predictor === predictor);
    const shots = [];
    // A learner needs time; the others get short bouts, since a player who holds a straight course soon leaves their range.
    const [bouts, duration] = predictor === "learned" ? [3, 120] : [24, 14];
    for (let seed = 1; seed <= bouts; seed++) {
      const position = [Math.sin(seed), Math.cos(seed)].map((fraction) => fraction * enemy.driver.range);
      const tanks = [
        { team: "blue", position: [0, 0], invulnerable: true, player: {} },
        { ...enemy, position, wave: 1, delay: 0 },
      ];
      const { impacts } = await playMission(
        { seed, duration, world: { terrain: { size: 4000 } }, mission: {}, tanks },
        routine(createControls(seed)),
      );
      shots.push(...impacts);
    }
    expect(shots.length).toBeGreaterThan(30);
    return shots.filter(({ tank }) => tank === 0).length / shots.length;
  }

  const straight = () => () => ({ throttle: 0.6 });
  test.each([
    ["direct", "standing, then moving", () => () => ({}), straight],
    ["linear", "going straight, then turning", straight, () => LOOPS["a tight circle"]],
    [
      "turn",
      "circling, then breaking rhythm",
      () => LOOPS["a tight circle"],
      () => (time) => ({ throttle: 1, steer: time % 3.4 < 1.7 ? 1 : -1 }),
    ],
    ["learned", "a fixed loop, then never repeating", () => LOOPS["a rounded square"], erratic],
  ])("%s: %s", async (predictor, _, habit, counter) => {
    const [before, after] = [await hitRate(predictor, habit), await hitRate(predictor, counter)];
    report(before, after);
    expect(before).toBeGreaterThan(0.7);
    expect(after).toBeLessThanOrEqual(before / 2);
  });
});

test("a battery hits a parked tank at about its cap, which rises with the difficulty", async () => {
  const { crossfire } = MISSIONS;
  const [player, ...enemies] = crossfire.tanks;
  const tanks = [{ ...player, health: 1e4 }, ...enemies.filter(({ wave }) => wave === 1)];
  for (const [difficulty, cap] of Object.entries({ easy: 0.18, normal: 0.3, hard: 0.45 })) {
    const bout = atDifficulty({ ...crossfire, duration: 90, tanks }, difficulty);
    const { impacts } = await playMission(
      bout,
      routine(() => ({})),
    );
    const rate = impacts.filter(({ tank }) => tank === 0).length / impacts.length;
    report(difficulty, rate);
    expect(Math.abs(rate - cap), difficulty).toBeLessThan(0.07);
  }
});

test("the same driving is hurt least on easy and most on hard", async () => {
  const lasts = async (difficulty) =>
    (await playMission(atDifficulty(duel, difficulty), routine(LOOPS["a wide circle"]))).time;
  const [easy, normal, hard] = [await lasts("easy"), await lasts("normal"), await lasts("hard")];
  expect(easy).toBeGreaterThan(normal);
  expect(normal).toBeGreaterThan(hard);
});
