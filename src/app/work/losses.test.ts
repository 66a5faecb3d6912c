import { expect, test } from "vitest";
import { loadDriver, loadPredictor } from "../../runner/custom/load.ts";
import { changed } from "../../scenario/change.ts";
import { PRESETS } from "../presets.ts";
import { Experiments } from "../screens/sandbox/compare/experiments.ts";
import { addingPlayer, endingMission } from "../screens/sandbox/mission/edits.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { storedScene } from "../storage/work-format.ts";
import { EXAMPLES } from "./draft.ts";
import { openWork } from "./work.ts";

test.each([
  ["predictor", loadPredictor],
  ["driver", loadDriver],
])("a dropped %s is not run until it is allowed, however it comes back", async (kind, load) => {
  const storage = memoryStorage();
  const dropped = 'throw new Error("it ran")';
  const run = () => load(openWork(storage).modules[kind]);
  const draft = openWork(storage).drafts[kind];
  draft.replace(dropped);
  await expect(run()).rejects.toThrow("press Run here");
  draft.write(`${dropped};`);
  await expect(run()).rejects.toThrow("press Run here");
  draft.replace(EXAMPLES[kind]);
  await expect(run()).resolves.toBeTypeOf("function");
  draft.replace(draft.earlier[0]);
  await expect(run()).rejects.toThrow("press Run here");
  draft.allow();
  await expect(run()).rejects.toThrow("it ran");
});

test("pins that two tabs make are all kept, and Clear takes only those that its tab has shown", () => {
  const storage = memoryStorage();
  const visit = () => new Experiments(openWork(storage).store);
  const names = () => visit().pinned.map(({ name }) => name);
  const [first, second] = [visit(), visit()];
  first.pin({}, "one");
  second.pin({}, "two");
  expect(names()).toEqual(["A: one", "B: two"]);
  first.clearPins();
  second.pin({}, "three");
  expect(names()).toEqual(["B: two", "A: three"]);
});

test("a scene that is made a mission is put by, and comes back after a reload with the edits made since", () => {
  const storage = memoryStorage();
  const mine = changed(PRESETS.get("corner"), [["name"], "Mine"], [["duration"], 45]);
  const moved = (scene) => changed(scene, [["tanks", 1, "position", 0], 77]);
  const work = openWork(storage);
  work.open(mine);
  work.edit(changed(mine, addingPlayer(mine, { x: 5, z: 30 })));
  work.edit(moved(work.scenario));
  expect(work.earlier.map(storedScene)).toEqual([mine]);
  const later = openWork(storage);
  const mission = later.scenario;
  later.edit(changed(mission, endingMission(mission, later.plain)));
  expect(later.scenario).toEqual(moved(mine));
  expect(later.earlier.map(storedScene)).toEqual([mission, mine]);
});
