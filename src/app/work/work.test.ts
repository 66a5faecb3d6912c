import { expect, test } from "vitest";
import { changed } from "../../scenario/change.ts";
import { PRESETS } from "../presets.ts";
import { adding, moving, removing } from "../screens/sandbox/editing/edits.ts";
import { Store } from "../storage/store.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { storedScene, WORK } from "../storage/work-format.ts";
import { EXAMPLES } from "./draft.ts";
import { LESSONS, planting, presetNameOf, sceneFor } from "./lessons.ts";
import { Work } from "./work.ts";

const visit = (storage) => new Work(new Store(WORK, () => storage));
const corner = PRESETS.get("corner");
const named = (name) => ({ ...corner, name });
const names = (work) => [work.scenario, ...work.earlier.map(storedScene)].map(({ name }) => name);

test("a preset, edits to it, an undo and the code all survive a reload", () => {
  const storage = memoryStorage();
  const work = visit(storage);
  work.open(corner, "corner");
  expect(visit(storage)).toMatchObject({ preset: "corner", scenario: corner });
  work.edit(named("one"));
  work.edit(named("two"));
  work.drafts.predictor.write("broken (");
  expect(work.travel("undo")).toBe(false);
  expect(visit(storage)).toMatchObject({
    preset: undefined,
    scenario: named("one"),
    drafts: { predictor: { text: "broken (" } },
    earlier: [],
  });
  work.travel("redo");
  expect([work.scenario.name, work.canRedo]).toEqual(["two", false]);
});

test("a scene of the user's own is put by when a preset, a link or another tab replaces it", () => {
  const storage = memoryStorage();
  const [first, second] = [visit(storage), visit(storage)];
  first.edit(named("mine"));
  second.open(named("linked"));
  first.edit(named("mine, later"));
  first.open(corner, "corner");
  expect(names(visit(storage))).toEqual(["The corner", "mine, later", "linked", "mine"]);
  expect([first.travel("undo"), ...names(visit(storage))]).toEqual([true, "mine, later", "linked", "mine"]);
});

test("a tank takes its route along, as far as the map's edge", () => {
  const { position, driver } = changed(corner, ...moving(corner, { kind: "tank", index: 1 }, { x: 400.2, z: 1 }))
    .tanks[1];
  expect([position, ...driver.waypoints].join(" ")).toBe("470,-19 470,25 500,25 500,-23 470,-23");
});

test("a parked tank's first waypoint makes a patrol, and deleting its last parks it again", () => {
  const { change, piece } = adding(corner, "waypoint", { x: 5, z: 30 }, { kind: "tank", index: 0 });
  let scene = changed(corner, change);
  expect(scene.tanks[0].driver).toMatchObject({
    kind: "patrol",
    waypoints: [
      [0, 0],
      [5, 30],
    ],
  });
  for (const waypoint of [1, 0]) scene = changed(scene, removing(scene, { ...piece, waypoint }));
  expect(scene).toEqual(corner);
});

test("no scene of the user's is pushed out, and a lesson is never one, with its bug or without", () => {
  const storage = memoryStorage();
  const work = visit(storage);
  const own = Array.from({ length: 30 }, (_, index) => `mine ${index}`);
  for (const name of own) work.open(named(name));
  for (const lesson of LESSONS) {
    work.open(sceneFor(lesson), presetNameOf(lesson));
    for (const isOn of [false, true, false]) work.edit(changed(work.scenario, planting(0, lesson, isOn)));
  }
  const later = visit(storage);
  expect([later.scenario, names(later).slice(1)]).toEqual([work.scenario, own.toReversed()]);
});

test("removing an earlier scene can be undone", () => {
  const storage = memoryStorage();
  const work = visit(storage);
  for (const name of ["one", "two", "three"]) work.open(named(name));
  expect(names(visit(storage))).toEqual(["three", "two", "one"]);
  const oldest = work.earlier.at(-1);
  work.setKept(oldest, false);
  expect(names(visit(storage))).toEqual(["three", "two"]);
  work.setKept(oldest, true);
  expect(names(visit(storage))).toEqual(["three", "one", "two"]);
});

test.each(["predictor", "driver"])("a %s that the example replaces can be had back after a reload", (kind) => {
  const storage = memoryStorage();
  const draft = visit(storage).drafts[kind];
  for (const text of ["m", "mine"]) draft.write(text);
  draft.replace(EXAMPLES[kind]);
  const later = visit(storage).drafts[kind];
  expect(later).toMatchObject({ text: EXAMPLES[kind], earlier: ["mine"] });
  later.replace("mine");
  expect(later).toMatchObject({ text: "mine", earlier: [] });
});

test("an older tab takes up a newer one's code, and puts it by if it writes before hearing of it", () => {
  const storage = memoryStorage();
  const [older, newer] = [visit(storage), visit(storage)];
  newer.drafts.predictor.write("newer");
  older.catchUp();
  expect(older.drafts.predictor.text).toBe("newer");
  newer.drafts.predictor.write("newest");
  older.drafts.predictor.write("newer, edited");
  expect(visit(storage).drafts.predictor).toMatchObject({ text: "newer, edited", earlier: ["newest"] });
});

test("a waypoint with no tank to go to is refused, and adds no tank", () => {
  for (const selected of [undefined, { kind: "obstacle", index: 0 }])
    expect(() => adding(corner, "waypoint", { x: 5, z: 30 }, selected)).toThrow("Select the tank");
});

test("a dragged tank keeps its height, and takes its recording along", () => {
  const samples = [
    [0, 0.1, 20, 0],
    [1, 5.2, 22, 0],
  ];
  const flyer = { team: "red", position: [0, 20, 0], flying: true, driver: { kind: "recording", samples } };
  const scene = changed(corner, [["tanks", 1], flyer]);
  expect(changed(scene, ...moving(scene, { kind: "tank", index: 1 }, { x: 10.2, z: -3 })).tanks[1]).toMatchObject({
    position: [10, 20, -3],
    driver: {
      samples: [
        [0, 10.1, 20, -3],
        [1, 15.2, 22, -3],
      ],
    },
  });
});
