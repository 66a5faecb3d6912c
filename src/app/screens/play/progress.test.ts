import { expect, test } from "vitest";
import {
  ACTS,
  BONUS,
  CAMPAIGN,
  DAILY,
  dayOfSeed,
  ENDLESS,
  nextMission,
  seedOfDay,
} from "../../../game/campaign/campaign.ts";
import { medalsFor } from "../../../game/campaign/medals.ts";
import { isUnlocked, recordResult } from "../../../game/campaign/progress.ts";
import { SAVE } from "../../storage/format.ts";
import { Store } from "../../storage/store.ts";
import { memoryStorage } from "../../storage/testing/memory-storage.ts";
import { Scorekeeper } from "./scorekeeper.ts";

const [first, second, third] = CAMPAIGN;
const won = (time, hits) => ({ outcome: "won", time, shots: 10, hits });

test("missions keep the ids that saves and links use", () => {
  expect(ACTS.map((act) => act.map(({ id }) => id).join(" "))).toEqual([
    "first-shots ambush ridge escort lane missiles battery duel",
    "breach drones casemates crosswind umbrella fog sentries student",
  ]);
  expect([nextMission(ACTS[0][7]), nextMission(ACTS[1][7]), nextMission(DAILY)]).toEqual([
    ACTS[1][0],
    ENDLESS,
    undefined,
  ]);
});

test("only a win opens the next mission, and medals gather over several wins at one difficulty", () => {
  const save = SAVE.schema.parse({ version: SAVE.version });
  const earned = (difficulty) =>
    medalsFor(first.scenario(), save.missions[first.id]?.[difficulty]).flatMap(({ earned, sign }) =>
      earned ? sign : [],
    );
  recordResult(save, { mission: first, difficulty: "normal" }, { ...won(20, 10), outcome: "wrecked" });
  expect([isUnlocked(save, second), earned("normal")]).toEqual([false, []]);
  recordResult(save, { mission: first, difficulty: "normal" }, won(200, 6));
  expect([isUnlocked(save, second), isUnlocked(save, third), earned("normal")]).toEqual([
    true,
    false,
    ["star", "target"],
  ]);
  recordResult(save, { mission: first, difficulty: "normal" }, won(60.9, 2));
  expect([earned("normal"), earned("hard")]).toEqual([["star", "target", "clock"], []]);
});

test("bonus missions open in turn after the first act, and neither open nor end the campaign", () => {
  const save = SAVE.schema.parse({ version: SAVE.version });
  const win = (mission) => recordResult(save, { mission, difficulty: "easy" }, won(60, 5));
  const open = () => [...BONUS, ...ACTS[1]].filter((mission) => isUnlocked(save, mission)).map(({ id }) => id);
  expect(open()).toEqual([]);
  win(ACTS[0][7]);
  expect(open()).toEqual(["aces", "breach"]);
  BONUS.forEach(win);
  expect(open()).toEqual(["aces", "yards", "crossfire", "breach"]);
  expect(BONUS.map(nextMission)).toEqual([...BONUS.slice(1), undefined]);
});

test("endless keeps its best score", () => {
  const save = SAVE.schema.parse({ version: SAVE.version });
  for (const [score, wave] of [
    [300, 2],
    [900, 4],
    [500, 3],
  ])
    recordResult(save, { mission: ENDLESS, difficulty: "easy" }, { outcome: "wrecked", score, wave });
  expect(save.endless).toEqual({ easy: { score: 900, wave: 4 } });
});

test("the seed of the day follows the date in UTC, and each day keeps its own best score", () => {
  const days = ["2027-01-05T23:59:00Z", "2027-01-05T19:01:00-05:00"].map((time) => seedOfDay(new Date(time)));
  expect([days, dayOfSeed(days[0]), DAILY.scenario().seed]).toEqual([
    [20270105, 20270106],
    "5 January 2027",
    seedOfDay(),
  ]);
  const save = SAVE.schema.parse({ version: SAVE.version });
  for (const [seed, score] of [
    [days[0], 900],
    [days[1], 300],
    [days[0], 500],
  ])
    recordResult(save, { mission: DAILY, difficulty: "hard", seed }, { outcome: "wrecked", score, wave: 2 });
  expect([save.daily, save.endless]).toEqual([
    { 20270105: { hard: { score: 900, wave: 2 } }, 20270106: { hard: { score: 300, wave: 2 } } },
    {},
  ]);
});

test("a user's own mission stores nothing, even under a campaign mission's id", () => {
  const storage = memoryStorage();
  const mission = { ...first, own: { back: "#/sandbox" } };
  new Scorekeeper(new Store(SAVE, () => storage), { mission, difficulty: "normal" }).keep({
    ...won(20, 10),
    score: 100,
  });
  expect([storage.stored, nextMission(mission)]).toEqual([{}, undefined]);
});

test("a score is a new best only if it beats what another tab has scored meanwhile, and not its own earlier part", () => {
  const storage = memoryStorage();
  const startGo = () => new Scorekeeper(new Store(SAVE, () => storage), { mission: ENDLESS, difficulty: "normal" });
  const [one, other] = [startGo(), startGo()];
  other.keep({ outcome: null, score: 50, wave: 1 });
  other.keep({ outcome: "wrecked", score: 120, wave: 1 });
  one.keep({ outcome: "wrecked", score: 110, wave: 1 });
  expect([one.scoreToBeat, other.scoreToBeat, startGo().scoreToBeat]).toEqual([120, 0, 120]);
});
