import { expect, test } from "vitest";
import { SAVE } from "../storage/format.ts";
import { CAMPAIGN, ENDLESS, isUnlocked, medalsFor, record } from "./campaign.ts";

const [first, second, third] = CAMPAIGN;
const won = (time, hits) => ({ outcome: "won", time, shots: 10, hits });

test("missions keep the ids that saves and links use", () => {
  expect(CAMPAIGN.slice(0, 8).map(({ id }) => id)).toEqual([
    "first-shots",
    "ambush",
    "ridge",
    "escort",
    "lane",
    "missiles",
    "battery",
    "duel",
  ]);
});

test("only a win opens the next mission, and medals gather over several wins at one difficulty", () => {
  const save = SAVE.schema.parse({ version: SAVE.version });
  const earned = (difficulty) =>
    medalsFor(first.scenario(), save.missions[first.id]?.[difficulty]).map((medal) => medal.earned);
  record(save, { mission: first, difficulty: "normal" }, { ...won(20, 10), outcome: "wrecked" });
  expect([isUnlocked(save, second), earned("normal")]).toEqual([false, [false, false, false]]);
  record(save, { mission: first, difficulty: "normal" }, won(200, 6));
  expect([isUnlocked(save, second), isUnlocked(save, third), earned("normal")]).toEqual([
    true,
    false,
    [true, true, false],
  ]);
  record(save, { mission: first, difficulty: "normal" }, won(60.9, 2));
  expect([earned("normal"), earned("hard")]).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
});

test("endless keeps its best score", () => {
  const save = SAVE.schema.parse({ version: SAVE.version });
  for (const [score, wave] of [
    [300, 2],
    [900, 4],
    [500, 3],
  ])
    record(save, { mission: ENDLESS, difficulty: "easy" }, { outcome: "wrecked", score, wave });
  expect(save.endless).toEqual({ easy: { score: 900, wave: 4 } });
});
