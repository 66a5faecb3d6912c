import { expect, test } from "vitest";
import { changed } from "../../scenario/change.ts";
import { PRESETS } from "../presets.ts";
import { Store } from "../storage/store.ts";
import { shelf } from "../storage/testing/shelf.ts";
import { WORK } from "../storage/work-format.ts";
import { adding, moving, removing } from "./editing/edits.ts";
import { Work } from "./work.ts";

const visit = (storage) => new Work(new Store(WORK, () => storage));
const corner = PRESETS.get("corner");
const named = (name) => ({ ...corner, name });
const names = (work) => [work.scenario, ...work.earlier].map(({ name }) => name);

test("a preset, edits to it, an undo and the code all survive a reload", () => {
  const storage = shelf();
  const work = visit(storage);
  work.open(corner, "corner");
  expect(visit(storage)).toMatchObject({ preset: "corner", scenario: corner });
  work.edit(named("one"));
  work.edit(named("two"));
  work.write("broken (");
  expect(work.travel("undo")).toBe(false);
  expect(visit(storage)).toMatchObject({ preset: undefined, scenario: named("one"), code: "broken (", earlier: [] });
  work.travel("redo");
  expect([work.scenario.name, work.canRedo]).toEqual(["two", false]);
});

test("a scene of the user's own is put by when a preset, a link or another tab replaces it", () => {
  const storage = shelf();
  const [first, second] = [visit(storage), visit(storage)];
  first.edit(named("mine"));
  second.open(named("linked"));
  first.edit(named("mine, later"));
  first.open(corner, "corner");
  expect(names(visit(storage))).toEqual(["The corner", "mine, later", "linked", "mine"]);
  expect([first.travel("undo"), ...names(visit(storage))]).toEqual([true, "mine, later", "linked", "mine"]);
});

test("a scene too large to store is still opened, with a warning", () => {
  const work = visit(shelf());
  work.open({ ...corner, tanks: Array(8000).fill(corner.tanks[1]) });
  expect([work.scenario.tanks.length, work.store.notice]).toEqual([8000, expect.stringContaining("Save it as a file")]);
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
