// @module-tag slow
import { expect, test } from "vitest";
import { toDegrees } from "../../math/scalar.ts";
import { facingOf } from "../state/motion.ts";
import { command, placeOf, play, shooter } from "../testing/play.ts";

/** Habits, as the steering at each second. */
const HABITS = {
  "a turn to the left after each straight": (time) => (time % 5 < 3 ? 0 : -1),
  "a lopsided weave": (time) => (time % 6 < 4 ? 1 : -1),
  "two jinks and a bend": (time) => [1, 1, 0, -1, 1, 1, 0][Math.floor(time % 7)],
};

const drive = (habit, phase, duration, player, others = []) => {
  const track = [];
  const scenario = { duration, tanks: [{ team: "red", position: [0, 90], invulnerable: true, player }, ...others] };
  return play(scenario, (sim) => {
    command(sim, { throttle: 1, steer: habit(sim.tick / 60 + phase) });
    const { x, z } = placeOf(sim, 0);
    if (sim.tick % 12 === 0) track.push([x, z, toDegrees(facingOf(sim.state.units, 0))]);
  }).then((result) => ({ ...result, track }));
};

test("a learner that has studied a habit hits it from the start, and one that studied another does not", async () => {
  const learner = shooter({ predictor: "learned", solver: "timed", time: 2.3, reload: 0.5 });
  const habits = Object.values(HABITS);
  const pasts = [];
  // Two stretches each, as from two missions.
  for (const habit of habits)
    pasts.push([...(await drive(habit, 0, 40, {})).track, ...(await drive(habit, 2, 40, {})).track]);
  const hits = { none: 0, own: 0, other: 0, shots: 0 };
  for (const [index, habit] of habits.entries()) {
    const against = (past) => drive(habit, 1, 10, { past }, [learner]);
    const own = await against(pasts[index]);
    hits.shots += own.shots;
    hits.own += own.hits;
    hits.none += (await against(undefined)).hits;
    hits.other += (await against(pasts[(index + 1) % habits.length])).hits;
  }
  if (process.env.FIGURES) console.log(hits);
  expect(hits.own / hits.shots).toBeGreaterThan(0.6);
  expect(hits.own).toBeGreaterThan(1.5 * Math.max(hits.none, hits.other));
});

test.each([
  [[]],
  [[[0, 0, 0]]],
  [
    [
      [0, 0, 0],
      [500, 500, 90],
    ],
  ],
])("a past with no driving in it, %j, changes nothing", async (past) => {
  const run = (player) => drive(() => 1, 0, 3, player, [shooter({ predictor: "learned" })]);
  expect((await run({ past })).hits).toBe((await run({})).hits);
});
