// @module-tag slow
import { expect, test } from "vitest";
import { report } from "../../sim/testing/report.ts";
import { playMission, routine } from "../testing/bot/bot.ts";
import { MISSIONS, PARTS, studied } from "../testing/campaign.ts";
import { testMissions } from "../testing/mission-tests.ts";

testMissions(PARTS.lateSecondAct, { student: 102 });

test("the student's first pupil hits an old habit far more often for having studied it", async () => {
  const habit = routine((time) => ({ throttle: time % 4 < 2.5 ? 1 : -1, steer: 1 }));
  const opening = { ...MISSIONS.student, duration: 14 };
  const hitsIn = async (mission) => (await playMission(mission, habit)).impacts.filter(({ tank }) => tank === 0).length;
  const [fresh, after] = [await hitsIn(opening), await hitsIn(await studied(opening, habit))];
  report(fresh, after);
  expect(after).toBeGreaterThanOrEqual(fresh + 2);
});
