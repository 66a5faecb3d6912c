import { expect, test } from "vitest";
import { playMission, routine } from "../testing/bot/bot.ts";
import { MISSIONS, report, studied, testMissions } from "../testing/campaign.ts";

testMissions(
  {
    umbrella: [{ ignores: "point defence", costs: "time" }],
    fog: [{ ignores: "spotters", costs: "time" }],
    sentries: [
      { predictor: "linear", costs: "time" },
      { predictor: "learned", costs: "time" },
    ],
    student: [{ ignores: "habit", costs: "damage" }],
  },
  8,
);

test("the student's first pupil hits an old habit far more often for having studied it", async () => {
  const habit = routine((time) => ({ throttle: time % 4 < 2.5 ? 1 : -1, steer: 1 }));
  const opening = { ...MISSIONS.student, duration: 14 };
  const hitsIn = async (mission) => (await playMission(mission, habit)).impacts.filter(({ tank }) => tank === 0).length;
  const [fresh, after] = [await hitsIn(opening), await hitsIn(await studied(opening, habit))];
  report(fresh, after);
  expect(after).toBeGreaterThanOrEqual(fresh + 2);
});
