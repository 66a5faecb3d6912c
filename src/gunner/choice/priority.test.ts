import { describe, expect, test } from "vitest";
import { distance, vec3 } from "../../math/vec3.ts";
import { creep, targetsOf, tower } from "../testing/battery.ts";

const wall = (from, to) => from.x < 10 !== to.x < 10;
const CREEPS = [
  creep("soonest", 0, 30, { health: 50, rank: 1 }),
  creep("near", -20, -5, { health: 60, rank: 2 }),
  creep("weak", -40, 40, { health: 5, rank: 3 }),
  creep("strong", 5, 60, { health: 500, rank: 4 }),
  creep("leader", 30, 30, { health: 70, rank: 9 }),
];

test.each([
  [undefined, "soonest"],
  ["nearest", "near"],
  ["weakest", "weak"],
  ["strongest", "strong"],
  [({ rank }) => rank, "leader"],
  [({ rank }) => (rank === 9 ? Number.NaN : rank), "strong"],
])("with a priority of %s, every shot is at %s", (priority, id) => {
  const shots = tower({ priority, turnRate: 90 }).play(4, () => ({ targets: CREEPS }));
  expect(targetsOf(shots)).toEqual([id]);
  expect(shots.length).toBeGreaterThan(5);
});

test("the best that can be hit wins, however many above it are covered, and at no cost in shots", () => {
  const hidden = Array.from({ length: 40 }, (_, id) => creep(id, 15 + id, 20, { rank: 100 + id }));
  const play = (targets) => tower({ priority: ({ rank }) => rank }).play(5, () => ({ targets, blocked: wall }));
  const shots = play([...hidden, ...CREEPS]);
  expect(targetsOf(shots)).toEqual(["strong"]);
  expect(shots).toHaveLength(play([CREEPS[3]]).length);
});

test("a target that takes the lead during a reload gets the very next shot", () => {
  const { play } = tower({ priority: ({ rank }) => rank, reload: 2 });
  const shots = play(5, (time) => ({
    targets: [creep("a", 0, 30, { rank: 1 }), creep("b", 2, 30, { rank: time > 1.98 ? 2 : 0 })],
  }));
  expect(shots.map(({ target }) => target)).toEqual(["a", "b", "b"]);
});

test("a leader that the shells in the air will destroy is left for the next", () => {
  const still = (id, x) => creep(id, x, 60, { health: 10, path: () => vec3(x, 1, 60) });
  const targets = [still(1, 0), still(2, 3), still(3, 6)];
  const shots = tower({ priority: ({ id }) => id, damage: 10, reload: 0.2 }).play(1, () => ({ targets }));
  expect(shots.map(({ target }) => target)).toEqual([3, 2, 1]);
});

test("a priority that gives no number is an error, and not a silent tie", () => {
  const { play } = tower({ priority: (target) => target.progres });
  expect(() => play(1, () => ({ targets: CREEPS }))).toThrow("What priority returns must be a number, not undefined");
});

describe("focus", () => {
  test("comes before the priority, from the next shot on, until it is cleared", () => {
    const { gunner, play } = tower({ priority: "strongest" });
    const next = () => targetsOf(play(2, () => ({ targets: CREEPS })));
    expect(next()).toEqual(["strong"]);
    gunner.configure({ focus: "near" });
    expect(next()).toEqual(["near"]);
    gunner.configure({ focus: null });
    expect(next()).toEqual(["strong"]);
  });

  test.each([
    ["is covered", { blocked: wall }, {}],
    ["is out of range", {}, { maxRange: 35 }],
    ["has gone", { targets: CREEPS.slice(0, 4) }, {}],
  ])("leaves the gun free while it %s", (_, world, options) => {
    const shots = tower({ focus: "leader", ...options }).play(2, () => ({ targets: CREEPS, ...world }));
    expect(targetsOf(shots)).toEqual(["soonest"]);
  });
});

describe("a mortar that takes the most crowded spot", () => {
  const ring = (count, radius, x, z) =>
    Array.from({ length: count }, (_, n) => [
      x + radius * Math.sin((2 * Math.PI * n) / count),
      z + radius * Math.cos((2 * Math.PI * n) / count),
    ]);

  test.each([
    ["a pack of ten, and not the lone creep beside it", [[0, 18], ...ring(10, 1.5, 8, 24)], 10],
    ["the empty middle of a ring, and not a smaller pack", [...ring(8, 2.7, 10, 20), ...ring(4, 0.5, -10, 15)], 8],
    [
      "the gap between two",
      [
        [0, 12],
        [-12, 20],
        [-7, 20],
      ],
      2,
    ],
  ])("shells %s", (_, places, caught) => {
    const placeAt = ([x, z], time) => vec3(x + time, 1, z);
    const mortar = tower({ priority: "crowded", splashRadius: 3, speed: 22, arc: "high", reload: 1 });
    const shots = mortar.play(4, (time) => ({
      targets: places.map((place, id) => ({ id, position: placeAt(place, time) })),
    }));
    const counts = shots.map(
      ({ point, firedAt, time }) =>
        places.filter((place) => distance(placeAt(place, firedAt + time), point) < 3).length,
    );
    expect(counts).toEqual([caught, caught, caught, caught]);
  });

  test("counts creeps where their paths will bring them together", () => {
    const meeting = ring(5, 12, 0, 25).map(([x, z], id) => (time) => {
      const path = (seconds) =>
        vec3(x * Math.max(0, 1 - time - seconds), 1, 25 + (z - 25) * Math.max(0, 1 - time - seconds));
      return { id, position: path(0), path };
    });
    const parked = [creep("a", -20, 5), creep("b", -21, 5)];
    const [first] = tower({ priority: "crowded", splashRadius: 3, speed: undefined, time: 3 }).play(0.5, (time) => ({
      targets: [...parked, ...meeting.map((at) => at(time))],
    }));
    expect(distance(first.point, vec3(0, 1, 25))).toBeLessThan(0.01);
  });

  test("must have a blast", () => {
    expect(() => tower({ priority: "crowded" })).toThrow(/^priority needs a splashRadius/);
  });
});
