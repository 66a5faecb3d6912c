// @module-tag slow
import { describe, expect, test } from "vitest";
import { captureFrame } from "./frames.ts";
import { controlOf, crossing, play, shooter, target } from "./testing/play.ts";

const fire = (gunner, mover, more = {}) =>
  play({ duration: 180, tanks: [shooter({ solver: "exact", ...gunner }), mover], ...more });
const rate = ({ hits, shots }) => hits / shots;
const patrol = (waypoints, speed, pause = 0) => target(waypoints.at(-1), { kind: "patrol", waypoints, speed, pause });
const triangle = patrol(
  [
    [120, -40],
    [190, 10],
    [130, 45],
  ],
  12,
  1.5,
);
const tightSlalom = target(
  [150, 0],
  { kind: "slalom", amplitude: 6, period: 5, speed: 12, radius: 150 },
  { heading: 180 },
);

describe("on routes that are not in the range", () => {
  test.each([
    ["a triangle with pauses", triangle],
    [
      "a small square",
      patrol(
        [
          [150, 0],
          [150, 15],
          [165, 15],
          [165, 0],
        ],
        10,
        0.5,
      ),
    ],
    [
      "a far route",
      patrol(
        [
          [260, -30],
          [260, 30],
          [220, 0],
        ],
        10,
        1,
      ),
    ],
    [
      "a route that retraces its legs",
      patrol(
        [
          [150, 0],
          [150, 40],
          [150, 0],
          [190, 0],
          [150, 0],
          [150, -25],
        ],
        10,
      ),
    ],
    ["a tight slalom", tightSlalom],
    ["a tight eight", target([150, 0], { kind: "eight", radius: 15, speed: 12 })],
    ["short dashes round a bend", target([150, 0], { kind: "stop-go", go: 2.3, stop: 4.1, radius: 40 })],
  ])("auto learns %s, and beats turn", async (_, mover) => {
    const learner = rate(await fire({ predictor: "auto" }, mover));
    expect(learner).toBeGreaterThanOrEqual(0.9);
    expect(learner).toBeGreaterThan(rate(await fire({ predictor: "turn" }, mover)) + 0.05);
  });

  test("auto learns a route over hills", async () => {
    expect(
      rate(
        await fire({ predictor: "auto", arc: "auto" }, triangle, { world: { terrain: { kind: "hills", height: 5 } } }),
      ),
    ).toBeGreaterThanOrEqual(0.9);
  });
});

test("teammates share what is learned about a target", async () => {
  const learner = (x) => shooter({ predictor: "learned" }, { position: [x, 0] });
  const { sim } = await play({ duration: 1, tanks: [learner(0), learner(20), tightSlalom] });
  const [first, second] = [0, 1].map((tank) => controlOf(sim, tank).context.field.forecaster(2));
  expect(first).toBe(second);
});

describe("sensors", () => {
  test("a delay is allowed for on a steady course, and costs hits on a changing one", async () => {
    expect(rate(await fire({ sensorDelay: 1 }, crossing([150, -200], 8), { duration: 40 }))).toBe(1);
    const wanderer = target([150, 0], { kind: "wanderer" });
    expect(rate(await fire({ predictor: "turn", sensorDelay: 1.5 }, wanderer))).toBeLessThan(
      rate(await fire({ predictor: "turn" }, wanderer)) - 0.15,
    );
  });

  test("noise is filtered to a fraction of itself", async () => {
    const errors = [];
    await play({ duration: 30, tanks: [shooter({ sensorNoise: 1 }), crossing([150, -100], 8)] }, (sim) => {
      const { position, velocity } = controlOf(sim).context.field.tracker(1).track;
      if (sim.tick > 120)
        errors.push([
          Math.hypot(position.x - 150, position.z + 100 - (8 * sim.tick) / 60),
          Math.hypot(velocity.x, velocity.z - 8),
        ]);
    });
    for (const part of [0, 1]) {
      const typical = Math.hypot(...errors.map((error) => error[part])) / Math.sqrt(errors.length);
      expect(typical).toBeGreaterThan(0.02);
      expect(typical).toBeLessThan(Math.SQRT2 / 3);
    }
  });

  test("auto still learns through noise and delay", async () => {
    expect(
      rate(await fire({ predictor: "auto", sensorNoise: 0.5, sensorDelay: 0.2 }, tightSlalom)),
    ).toBeGreaterThanOrEqual(0.9);
  });
});

test("the plan shows each predictor's candidate and score", async () => {
  const { sim } = await fire({ predictor: "auto" }, tightSlalom, { duration: 60 });
  const [{ candidates, marks }] = captureFrame(sim).plans;
  expect(candidates.map(({ predictor }) => predictor)).toEqual(["fitted", "learned", "direct", "linear", "turn"]);
  expect(candidates.filter(({ score }) => score > 0.6)).toMatchObject([{ predictor: "learned" }]);
  expect(candidates.filter(({ chosen }) => chosen)).toMatchObject([{ predictor: "learned" }]);
  expect(marks.length).toBeGreaterThan(5);
});

describe("the hit chance", () => {
  const wanderer = target([150, 0], { kind: "wanderer" });
  const dodger = target([150, 0], { kind: "dodger" });

  test.each([
    ["auto", "a wanderer", wanderer, {}],
    ["auto", "a dodger", dodger, {}],
    ["linear", "a wanderer", wanderer, {}],
    ["auto", "a triangle, with dispersion", triangle, { dispersion: 0.6 }],
  ])("of %s against %s is the rate at which Havok's shells hit", async (predictor, _, mover, more) => {
    let stated = 0;
    const run = await play(
      { duration: 300, tanks: [shooter({ solver: "exact", predictor, ...more }), mover] },
      (sim) => {
        const { order } = sim.gunnery.gunners[0];
        if (order?.tick === sim.tick) stated += order.hitChance;
      },
    );
    expect(run.shots).toBeGreaterThan(100);
    expect(Math.abs(stated / run.shots - rate(run))).toBeLessThan(0.1);
  });

  test("minHitChance waits until a route is learned, and holds back from a dodger", async () => {
    const choosy = { predictor: "auto", minHitChance: 0.9 };
    const [patrolled, dodged] = [
      await fire(choosy, triangle, { duration: 90 }),
      await fire(choosy, dodger, { duration: 90 }),
    ];
    expect(patrolled.holds).toContain("unlikely-hit");
    expect(patrolled.shots).toBeGreaterThan(25);
    expect(rate(patrolled)).toBeGreaterThan(0.9);
    expect(dodged.shots).toBeLessThan(15);
  });
});

test("what targets teach each other depends on neither the order of the file nor who is watched", async () => {
  const road = [
    [120, 0],
    [150, 30],
    [180, -10],
    [150, -40],
  ];
  const convoy = road.slice(0, 3).map((position, index) =>
    target(position, {
      kind: "patrol",
      waypoints: [...road.slice(index + 1), ...road.slice(0, index + 1)],
      speed: 9,
    }),
  );
  const guns = [
    [0, 0],
    [300, 0],
    [150, 170],
  ].map((position) => shooter({ predictor: "auto", minHitChance: 0.2 }, { position }));
  const shotsOf = async (tanks, isWatched) => {
    const shots = [];
    await play({ duration: 45, tanks }, (sim) => {
      if (isWatched) captureFrame(sim);
      for (const { order } of sim.gunnery.gunners.filter(Boolean))
        if (order?.tick === sim.tick) shots.push(JSON.stringify([order.tick, order.plan.point, order.hitChance]));
    });
    return shots.sort();
  };
  const plain = await shotsOf([...guns, ...convoy], false);
  expect(plain.length).toBeGreaterThan(40);
  expect(await shotsOf([...guns, ...convoy].reverse(), true)).toEqual(plain);
});
