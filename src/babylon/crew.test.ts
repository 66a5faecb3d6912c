import { describe, expect, test, vi } from "vitest";
import { createSquad } from "../gunner/index.ts";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

/** A squad of three towers in a row. `optionsOf` gets each one's number and node. */
function battery(range, optionsOf) {
  const squad = createSquad();
  const towers = [-20, 0, 20].map((x) => range.node("tower", v(x, 2, 0)));
  const gunners = towers.map((tower, index) => range.gunner({ squad, ...optionsOf(index, tower) }, tower));
  return { squad, towers, gunners };
}
const targetsOf = (gunners) => gunners.map(({ aim }) => aim.target?.name ?? null);
const named = (name, node) => Object.assign(node, { name });

describe("one reading serves a squad", () => {
  test.each([
    ["the same function", (list, shared) => shared(list)],
    ["functions that return the same array", (list) => () => list],
    ["functions that return the same set", (_list, _shared, set) => () => set],
  ])("whose targets are %s", (_, targetsFor) => {
    const range = new Range(GunnerBehavior);
    const list = [range.drive(range.ball(), (time) => v(6 * time - 20, 1, 45)), range.ball(v(0, 1, 90))];
    const [copy, set, healthOf] = [() => [...list], new Set(list), vi.fn(() => 100)];
    const { squad } = battery(range, () => ({ targets: targetsFor(list, () => copy, set), healthOf }));
    range.run(5);
    expect(range.hitRate(1)).toBe(1);
    const read = vi.spyOn(squad, "read");
    healthOf.mockClear();
    range.run(0.01);
    expect([healthOf.mock.calls.length, read.mock.calls.length]).toEqual([2, 1]);
  });

  test("and its guns fire just as they do with a copy of the list each", () => {
    const [shared, copied] = [(list) => list, (list) => [...list]].map((give) => {
      const range = new Range(GunnerBehavior);
      const list = [0, 1, 2].map((lane) => range.drive(range.ball(), (t) => v(9 * Math.sin(t + lane), 1, 30 + lane)));
      battery(range, () => ({ targets: () => give(list), predictor: "auto", onFire: range.spawn }));
      range.run(4);
      return range.shots.map(({ velocity }) => velocity.asArray());
    });
    expect(shared.length).toBeGreaterThan(15);
    expect(shared).toEqual(copied);
  });
});

describe("a gun keeps to its own", () => {
  function threeBalls() {
    const range = new Range(GunnerBehavior);
    return { range, balls: ["a", "b", "c"].map((name, index) => named(name, range.ball(v(20 - 20 * index, 1, 45)))) };
  }

  test("list", () => {
    const { range, balls } = threeBalls();
    const { gunners } = battery(range, (index) => ({ targets: () => [balls[index]] }));
    range.run(1);
    expect(targetsOf(gunners)).toEqual(["a", "b", "c"]);
  });

  test("list, even in an array that the game refills for each gun", () => {
    const { range, balls } = threeBalls();
    const scratch = [];
    const ends = [0, 1].map(() => ({ position: v(0, 1, 45), health: 0 }));
    const refill = (index) => Object.assign(scratch, [ends[0], balls[index], ends[1]]);
    const { gunners } = battery(range, (index) => ({ targets: () => refill(index) }));
    range.run(1);
    expect(targetsOf(gunners)).toEqual(["a", "b", "c"]);
  });

  test("healthOf", () => {
    const { range, balls } = threeBalls();
    const targets = () => balls;
    const { gunners } = battery(range, (index) => ({ targets, healthOf: (ball) => Number(ball === balls[index]) }));
    range.run(1);
    expect(targetsOf(gunners)).toEqual(["a", "b", "c"]);
  });

  test("cover and ground", () => {
    const range = new Range(GunnerBehavior);
    const list = [range.ball()];
    range.box();
    const ridge = (_x, z) => (Math.abs(z - 30) < 3 ? 20 : -9);
    const rules = [{}, { isObstacle: () => false }, { isObstacle: () => false, groundHeight: ridge }];
    const { gunners } = battery(range, (index) => ({ targets: () => list, onFire: undefined, ...rules[index] }));
    range.run(1.3);
    expect(gunners.map(({ aim }) => aim.hold)).toEqual(["arc-blocked", "reloading", "arc-blocked"]);
  });

  test("body, in a list of targets that has every gun in it", () => {
    const range = new Range(GunnerBehavior);
    const { towers, gunners } = battery(range, () => ({ targets: () => towers, priority: "nearest" }));
    towers[2].position.x = 30;
    range.run(2);
    expect(gunners.map(({ aim }) => towers.indexOf(aim.target))).toEqual([1, 0, 1]);
  });

  test("body, in a list of allies that has every gun in it", () => {
    const range = new Range(GunnerBehavior);
    const list = [range.ball(v(60, 2, 0))];
    const { towers, gunners } = battery(range, () => ({ targets: () => list, allies: () => towers, speed: 150 }));
    // The gun is at the back of a long hull, and fires along it.
    for (const tower of towers) range.box({ position: v(6, 0, 0), size: [8, 3, 3] }).parent = tower;
    range.run(1.8);
    expect(gunners.map(({ aim }) => aim.hold)).toEqual(["ally-in-way", "ally-in-way", "reloading"]);
  });
});

test("a turret that is laid on a still target costs no world matrix, though its parent's other children move", () => {
  const range = new Range(GunnerBehavior);
  const level = range.node("level");
  const turret = range.node("turret", v(0, 2, 0), level);
  const barrel = range.node("barrel", v(0, 0.5, 0.3), turret);
  const list = [range.ball(v(20, 1, 30)), range.drive(range.node("far", v(), level), (time) => v(time, 0, 900))];
  range.gunner({ turret, barrel, targets: () => list, reload: 60 }, turret);
  range.run(8);
  const updated = vi.fn();
  for (const node of [level, turret, barrel]) node.onAfterWorldMatrixUpdateObservable.add(updated);
  range.run(0.3);
  expect([range.hitRate(), updated.mock.calls.length]).toEqual([1, 0]);
  level.position.x = 5;
  range.run(0.01);
  expect(updated).toHaveBeenCalled();
});

test("a tower that is disposed of leaves its squad", () => {
  const range = new Range(GunnerBehavior);
  const { squad, towers } = battery(range, () => ({ targets: () => [] }));
  towers[1].dispose();
  expect(squad.members).toHaveLength(2);
});
