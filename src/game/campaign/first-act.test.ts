// @module-tag slow
import { expect, test } from "vitest";
import { playMission, routine } from "../testing/bot/bot.ts";
import { MISSIONS, PARTS } from "../testing/campaign.ts";
import { testMissions } from "../testing/mission-tests.ts";

testMissions(PARTS.firstAct, { ridge: 102, escort: 103, lane: 102 });

test("the convoy does not get through while the player hides", async () => {
  const escort = structuredClone(MISSIONS.escort);
  Object.assign(escort.tanks[0], { position: [-130, 130], invulnerable: true });
  const idle = routine(() => ({}));
  expect((await playMission(escort, idle)).outcome).toBe("ward-lost");
});
