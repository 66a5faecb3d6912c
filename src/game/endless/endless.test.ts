// @module-tag slow
import { expect, test } from "vitest";
import { report } from "../../sim/testing/report.ts";
import { bot, playMission, routine } from "../testing/bot/bot.ts";
import { endlessScenario } from "./endless.ts";

const SEEDS = process.env.FIGURES ? [101, 102, 103, 104, 105] : [101];

test.each(SEEDS)(
  "seed %i lets the bot through its first waves with an upgrade for each, and gets it in the end",
  async (seed) => {
    const { outcome, wave, score, time, upgrades } = await playMission(
      { ...endlessScenario(seed), duration: 1500 },
      bot(seed),
    );
    report({ wave, score, time });
    expect([outcome, upgrades.length]).toEqual(["wrecked", wave - 1]);
    expect(wave).toBeGreaterThan(4);
  },
);

test.each([1, 2, 3])("seed %i has at least two tanks firing within eight seconds", async (seed) => {
  const idle = routine(() => ({}));
  const { impacts } = await playMission({ ...endlessScenario(seed), duration: 8 }, idle);
  expect(new Set(impacts.map(({ shooter }) => shooter)).size).toBeGreaterThanOrEqual(2);
});

test("each early wave leads with the new enemy that its hint names, and a spotter comes only in a mist", () => {
  const SIGNS = {
    drones: ({ flying }) => flying,
    "reverses at random": ({ driver }) => driver.kind === "orbiter",
    "learns where you aim": ({ driver }) => driver.kind === "surfer",
    battery: ({ gunner }) => gunner.coveringFire,
    casemate: ({ gunner }) => gunner.yawLimits,
    "shell your cover": ({ gunner }) => gunner.breach,
    "point defence": ({ gunner }) => gunner.targets.includes("shells"),
    LEARNS: ({ gunner }) => gunner.predictor === "learned",
    "hull-down": ({ size }) => size[1] < 2,
  };
  const scenarios = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(endlessScenario);
  for (const { mission, tanks, world } of scenarios) {
    for (const [words, isOne] of Object.entries(SIGNS)) {
      const debut = mission.hints.findIndex((hint) => hint.includes(words)) + 1;
      expect(
        tanks.find(({ wave }) => wave === debut),
        words,
      ).toSatisfy(isOne);
    }
    const spotters = tanks.filter(({ spotter }) => spotter);
    if (world.visibility === undefined) expect(spotters).toEqual([]);
    else expect(spotters).not.toEqual([]);
  }
  expect(new Set(scenarios.map(({ world }) => world.visibility)).size).toBe(2);
});

test("a seed always gives the same game, and another seed another place", () => {
  expect(endlessScenario(7)).toEqual(endlessScenario(7));
  expect(endlessScenario(10).world.obstacles).not.toEqual(endlessScenario(7).world.obstacles);
});
