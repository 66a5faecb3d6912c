import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { record } from "../../replay/testing/record.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { keepDriving, studyFor, withPast } from "./driving.ts";
import { DRIVING } from "./driving-format.ts";
import { Store } from "./store.ts";
import { memoryStorage } from "./testing/memory-storage.ts";

const RELEASED = readFileSync(new URL("../released/driving-1.json", import.meta.url), "utf8");
const tanks = [
  { team: "blue", position: [0, 0], player: {} },
  { team: "red", position: [400, 400] },
];
const scenario = scenarioSchema.parse({ version: 1, duration: 12, mission: { studiesPlayer: true }, tanks });
const storeOf = (stored) => new Store(DRIVING, () => memoryStorage(stored));

test("version 1 of the driving record opens whole, and gives a past that a scenario accepts", () => {
  const { save, notice } = storeOf({ "deflection.driving": RELEASED });
  expect([save, notice]).toEqual([JSON.parse(RELEASED), undefined]);
  const study = studyFor("student", save);
  expect([study.missions, study.finding.kind]).toEqual([2, "circle-left"]);
  expect(scenarioSchema.parse(withPast(scenario, study)).tanks[0].player.past).toEqual(study.past);
});

test("with no record the enemy starts from nothing, then from the last attempt at it, then from other missions alone", async () => {
  const stored = {};
  const store = storeOf(stored);
  const kindOf = ({ missions, finding }) => [missions, finding?.kind];
  expect(withPast(scenario, studyFor("student", store.save))).toBe(scenario);

  keepDriving("student", (await record(scenario)).frames, store);
  expect(kindOf(studyFor("student", store.save))).toEqual([0, "parked"]);
  const { frames } = await record(scenario, () => ({ throttle: 0.7, steer: 0.6 }));
  keepDriving("duel", frames, store);
  keepDriving("duel", frames, store);
  expect(kindOf(studyFor("student", storeOf(stored).save))).toEqual([1, "circle-right"]);

  for (let mission = 0; mission < 20; mission++) keepDriving(`${mission}`, frames, store);
  expect([store.save.missions.length, store.save.missions.at(-1).id]).toEqual([7, "19"]);
});
