import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readScenario } from "../../scenario/read.ts";
import { atDifficulty } from "../difficulty.ts";
import { bot, playMission, routine } from "./bot/bot.ts";
import { deploy } from "./bot/sentries.ts";

/** The missions by their ids, in the order in which they are played. */
export const MISSIONS = Object.fromEntries(
  readdirSync("assets/missions")
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
    .map((file) => [file.replace(/^\d+-|\.json$/g, ""), readScenario(readFileSync(`assets/missions/${file}`), file)]),
);

/** The missions were tuned on other seeds. */
const SEEDS = [101, 102, 103, 104, 105];
const LEAST_WINS = 4;
/** Without this, the tests play no more attempts than their verdicts need. */
const WANTS_FIGURES = Boolean(process.env.FIGURES);
/** A bot is clearly worse if it takes this many times as long, or as much damage. */
const WORSE = { time: 1.25, damage: 1.5 };

export const report = (...figures) => WANTS_FIGURES && console.log(expect.getState().currentTestName, ...figures);
const total = (runs, figure) => runs.reduce((sum, run) => sum + run[figure], 0);
const winsOf = (runs) => runs.filter(({ outcome }) => outcome === "won");

function figuresOf(runs) {
  const wins = winsOf(runs);
  return {
    wins: wins.length,
    time: total(wins, "time") / wins.length,
    accuracy: total(runs, "hits") / total(runs, "shots"),
    damage: total(runs, "damageTaken") / runs.length,
  };
}

/** The mission as an enemy that has watched the same player fight the duel would meet it. */
export async function studied(mission, player) {
  const { past } = await playMission(MISSIONS.duel, player);
  const tanks = mission.tanks.map((tank) =>
    tank.player ? { ...tank, player: { ...tank.player, past: past.slice(-900) } } : tank,
  );
  return { ...mission, tanks };
}

/** One attempt, from placing the sentries on. `flaw` is what the bot `ignores`, or the `predictor` that it gives every sentry. */
async function attempt(mission, seed, flaw: { ignores?; predictor? } = {}) {
  const placed = await deploy(mission, seed, flaw.predictor);
  const ready = mission.mission.studiesPlayer ? await studied(placed, bot(-seed, flaw.ignores)) : placed;
  return playMission(ready, bot(seed, flaw.ignores));
}

/**
 * Declares the tests of some missions, which are to last `minutes` in all. Each has a list of flaws that should cost the
 * bot dear: in `time`, which includes losing, or in `damage`.
 */
export function testMissions(flawsById, minutes) {
  const played = {};
  async function play(id) {
    const runs = [];
    for (const seed of SEEDS)
      if (WANTS_FIGURES || winsOf(runs).length < LEAST_WINS) runs.push(await attempt(MISSIONS[id], seed));
    return runs;
  }
  const runsOf = (id) => (played[id] ??= play(id));

  for (const [id, flaws] of Object.entries<{ costs: string }[]>(flawsById)) {
    const mission = MISSIONS[id];

    test(`${id}: the bot wins four attempts of five on normal, and can earn each medal`, async () => {
      const runs = await runsOf(id);
      const wins = winsOf(runs);
      report(figuresOf(runs));
      expect(wins.length).toBeGreaterThanOrEqual(LEAST_WINS);
      const { time, accuracy } = mission.mission.medals;
      expect(Math.min(...wins.map((win) => win.time))).toBeLessThan(time);
      // The accuracy medal is for a little better than the bot's usual.
      expect(Math.max(...wins.map(({ hits, shots }) => hits / shots))).toBeGreaterThan(accuracy - 0.1);
    });

    test(`${id}: doing nothing loses, even on easy`, async () => {
      const idle = routine(() => ({}));
      const { outcome } = await playMission(atDifficulty(await deploy(mission, SEEDS[0]), "easy"), idle);
      expect(["wrecked", "ward-lost", "escaped", "time-up"]).toContain(outcome);
    });

    test.each(flaws)(`${id}: a bot with the flaw %j does clearly worse`, async (flaw) => {
      const usual = figuresOf(await runsOf(id));
      const limit = WORSE.time * usual.time;
      const cutShort = WANTS_FIGURES || flaw.costs !== "time" ? mission : { ...mission, duration: limit };
      const runs = [];
      const isSettled = () => flaw.costs === "time" && runs.length === 2 && winsOf(runs).length === 0;
      for (const seed of SEEDS) if (WANTS_FIGURES || !isSettled()) runs.push(await attempt(cutShort, seed, flaw));
      report(figuresOf(runs));
      if (flaw.costs === "damage") expect(figuresOf(runs).damage).toBeGreaterThan(WORSE.damage * usual.damage);
      else expect(winsOf(runs).filter(({ time }) => time < limit).length).toBeLessThan(runs.length / 2);
    });
  }

  test(`these missions take the bot at least ${minutes} minutes`, async () => {
    let seconds = 0;
    for (const id of Object.keys(flawsById)) seconds += figuresOf(await runsOf(id)).time;
    report(seconds);
    expect(seconds).toBeGreaterThan(60 * minutes);
  });
}
