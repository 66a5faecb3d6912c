// A few attempts guard what `npm run bench:campaign` measures on every seed.
import { expect, test } from "vitest";
import { atDifficulty } from "../difficulty.ts";
import { playMission, routine } from "./bot/bot.ts";
import { deploy } from "./bot/sentries.ts";
import { attempt, FLAWS, flawNamedIn, MISSIONS, missingMedals, SEEDS, summarise, WORSE } from "./campaign.ts";

const SENTRY_CURES = {
  linear: "Make sentry 2 TURN and sentry 3 LEARNED.",
  learned: "Make sentry 1 LINEAR and sentry 2 TURN.",
};

/**
 * Declares the tests of some missions, which are to last `minutes` in all. The bot's seeds are tried in turn until it
 * has every medal, so `firstSeeds` only saves time: by mission, a seed that earns them all at once.
 */
export function testMissions({ ids, minutes }, firstSeeds = {}) {
  const seedsFor = (id) => new Set([firstSeeds[id] ?? SEEDS[0], ...SEEDS]);
  const played = {};
  async function play(id) {
    const runs = [];
    for (const seed of seedsFor(id))
      if (missingMedals(MISSIONS[id], runs).length > 0) runs.push(await attempt(MISSIONS[id], seed));
    return runs.map(({ outcome, time, shots, hits, damageTaken }) => ({ outcome, time, shots, hits, damageTaken }));
  }
  const runsOf = (id) => (played[id] ??= play(id));

  for (const id of ids) {
    const mission = MISSIONS[id];

    test(`${id}: the bot wins on normal, and earns each medal`, async () => {
      const runs = await runsOf(id);
      expect(runs[0]).toMatchObject({ outcome: "won" });
      expect(missingMedals(mission, runs), JSON.stringify(runs)).toEqual([]);
    });

    test(`${id}: doing nothing loses, even on easy`, async () => {
      const idle = routine(() => ({}));
      const { outcome } = await playMission(atDifficulty(await deploy(mission, SEEDS[0]), "easy"), idle);
      expect(["wrecked", "ward-lost", "escaped", "time-up"]).toContain(outcome);
    });

    for (const flaw of FLAWS.filter((flaw) => flaw.id === id))
      test(`${id}: the bot does clearly worse with the flaw "${flaw.text}", and the debrief names it`, async () => {
        const [seed] = seedsFor(id);
        const [usual] = await runsOf(id);
        const cutShort = flaw.costs === "damage" ? mission : { ...mission, duration: WORSE.time * usual.time };
        const run = await attempt(cutShort, seed, flaw);
        if (flaw.costs === "damage") expect(run.damageTaken).toBeGreaterThan(WORSE.damage * usual.damageTaken);
        else expect(run.outcome).not.toBe("won");
        const named = flawNamedIn(run);
        expect(named?.kind).toBe(flaw.ignores ?? "sentries");
        if (flaw.predictor) expect(named.advice).toBe(SENTRY_CURES[flaw.predictor]);
      });
  }

  test(`these missions take the bot at least ${minutes} minutes`, async () => {
    let seconds = 0;
    for (const id of ids) seconds += summarise(await runsOf(id)).time;
    expect(seconds).toBeGreaterThan(60 * minutes);
  });
}
