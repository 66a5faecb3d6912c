import { expect, test } from "vitest";
import { playMission, routine } from "../testing/bot/bot.ts";
import { MISSIONS, testMissions } from "../testing/campaign.ts";

testMissions(
  { "first-shots": [], ambush: [], ridge: [], escort: [], lane: [], missiles: [], battery: [], duel: [] },
  9,
);

test("the convoy does not get through while the player hides", async () => {
  const escort = structuredClone(MISSIONS.escort);
  Object.assign(escort.tanks[0], { position: [-130, 130], invulnerable: true });
  const idle = routine(() => ({}));
  expect((await playMission(escort, idle)).outcome).toBe("ward-lost");
});
