// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { solverNames } from "../ballistics/solvers/registry.ts";
import { findShell } from "../protocol/interpolated-frame.ts";
import { PREDICTOR_NAMES } from "../tracking/predictors/registry.ts";
import { captureFrame } from "./frames.ts";
import { crossing, placeOf, play, setUp, shooter, target } from "./testing/play.ts";

const battle = (seed) => ({
  seed,
  duration: 30,
  world: {
    drag: 0.001,
    wind: [4, 0, 2],
    terrain: { kind: "hills", size: 600 },
    obstacles: [{ center: [50, 0, 0], size: [4, 30, 20] }],
  },
  tanks: [
    shooter(
      { solver: "drag", predictor: "auto", arc: "auto", dispersion: 0.3, sensorNoise: 0.3 },
      { driver: { kind: "dodger" } },
    ),
    shooter({ solver: "drag", rangingError: 9 }, { position: [-30, 40], driver: { kind: "circle" } }),
    shooter(
      { solver: "drag", predictor: "learned" },
      { team: "red", position: [130, 0], driver: { kind: "wanderer" } },
    ),
    shooter({ solver: "drag", predictor: "turn" }, { team: "red", position: [110, 60], driver: { kind: "eight" } }),
  ],
});

test("one scenario gives one hash, whatever ran before and whether or not it is watched", async () => {
  const first = await play(battle(1));
  const other = await play(battle(2));
  const watched = await play(battle(1), captureFrame);
  expect(first.hits).toBeGreaterThan(3);
  expect(watched.hash).toBe(first.hash);
  expect(other.hash).not.toBe(first.hash);
});

test("a millimetre changes the hash", async () => {
  const hashAt = async (x) => (await play({ duration: 3, tanks: [shooter(), crossing([x, 0], 5)] })).hash;
  expect(await hashAt(100)).not.toBe(await hashAt(100.001));
});

test("firing stops when time is up, and shells in the air then land", async () => {
  const run = await play({ duration: 10, tanks: [shooter(), target([250, 0])] });
  expect(run.launches.map(({ tick }) => tick - run.launches[0].tick)).toEqual([0, 120, 240, 360, 480]);
  expect(run.hits).toBe(5);
  expect(run.sim.tick).toBe(run.impacts[4].tick);
  expect(run.sim.tick).toBeGreaterThan(600);
});

test("a frame stays as it was captured", async () => {
  let kept: unknown[] = [];
  await play(battle(1), (sim) => {
    if (sim.tick !== 500) return;
    const frame = captureFrame(sim);
    kept = [frame, structuredClone(frame)];
  });
  expect(kept[0].plans.length).toBeGreaterThan(0);
  expect(kept[0]).toEqual(kept[1]);
});

test("scenarios at the format's extremes end, with every shell accounted for and every tank on the ground", async () => {
  const spot = fc.constantFrom([0, 0], [0, 0], [3, 1], [60, 0], [-100, 100], [20, -70]);
  const tank = fc.record({
    team: fc.constantFrom("a", "b"),
    position: spot,
    driver: fc.oneof(
      fc.constant(undefined),
      fc.record({
        kind: fc.constant("patrol"),
        waypoints: fc.array(fc.oneof(spot, fc.constant([9000, 9000])), { minLength: 1, maxLength: 3 }),
        speed: fc.constantFrom(0, 8, 40),
      }),
      fc.record({
        kind: fc.constantFrom("circle", "eight", "stop-go", "wanderer", "dodger"),
        speed: fc.constantFrom(0, 10),
      }),
    ),
    gunner: fc.record({
      predictor: fc.constantFrom(...PREDICTOR_NAMES),
      solver: fc.constantFrom(...solverNames()),
      arc: fc.constantFrom("low", "high", "auto"),
      speed: fc.constantFrom(1, 60, 2000),
      reload: fc.constantFrom(0.2, 2),
      sensorDelay: fc.constantFrom(0, 1),
    }),
  });
  const world = fc.record({
    gravity: fc.constantFrom(0, 9.81, 100),
    drag: fc.constantFrom(0, 0, 0.003),
    terrain: fc.record({ kind: fc.constantFrom("flat", "hills", "slope"), size: fc.constant(200) }),
  });
  let shots = 0;
  for (const scenario of fc.sample(fc.record({ world, tanks: fc.array(tank, { maxLength: 5 }) }), {
    seed: 1,
    numRuns: 60,
  })) {
    const run = await play({ ...scenario, duration: 4 });
    expect(run.hits + run.misses).toBe(run.shots);
    expect(run.maxArcError).not.toBeNaN();
    for (const index of scenario.tanks.keys()) {
      const { x, y, z } = placeOf(run.sim, index);
      expect(y - run.sim.physics.scenery.groundAt(x, z), JSON.stringify(scenario)).toBeGreaterThan(0.5);
    }
    shots += run.shots;
  }
  expect(shots).toBeGreaterThan(100);
});

test.each(["flat", "hills", "slope"])("a heap of tanks on the corner of a %s map all stay on it", async (kind) => {
  const tanks = Array.from({ length: 6 }, (_, tank) => target([-100, 100], undefined, { heading: 25 * tank }));
  const { sim } = await play({ duration: 10, world: { terrain: { kind, size: 200 } }, tanks });
  for (const tank of tanks.keys()) {
    const { x, y, z } = placeOf(sim, tank);
    expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(100.5);
    expect(y).toBeGreaterThan(sim.physics.scenery.groundAt(x, z));
  }
});

test("a scenario and its stamped commands give one result, whenever they are handed in", async () => {
  const scenario = { ...battle(1), duration: 10 };
  scenario.tanks[0] = { team: "blue", position: [0, 0], player: {} };
  const commands = Array.from({ length: 60 }, (_, index) => ({
    tick: 1 + 9 * index + (index % 4),
    seat: 0,
    command: { throttle: 1, steer: (index % 3) - 1, aim: { x: 100, z: index }, fire: index % 2 === 0, weapon: 0 },
  }));
  /** A page that draws once in so many ticks hands in that many ticks' commands at a time, in any order. */
  async function hashAt(ticksPerFrame, given = commands) {
    const sim = await setUp(scenario);
    while (sim.hash === null) {
      for (const stamped of given.toReversed())
        if (stamped.tick > sim.tick && stamped.tick <= sim.tick + ticksPerFrame) sim.submit(stamped);
      for (let tick = 0; tick < ticksPerFrame && sim.hash === null; tick++) sim.step();
    }
    expect(() => sim.submit(given[0])).toThrow("too late");
    return sim.hash;
  }
  const hash = await hashAt(1);
  expect([await hashAt(2), await hashAt(17), await hashAt(1000)]).toEqual([hash, hash, hash]);
  expect(await hashAt(1, commands.with(30, { ...commands[30], tick: commands[30].tick + 1 }))).not.toBe(hash);
});

test("shells are told apart in frames past 2²⁴ of them", async () => {
  const sim = await setUp({ tanks: [shooter({ reload: 0.1 }), target([0, 150])] });
  sim.state.shells.nextId = 2 ** 24;
  while (sim.tick < 60) sim.step();
  const frame = captureFrame(sim);
  const ranges = [0, 1, 2, 3].map((shot) => findShell(frame, 2 ** 24 + shot, { x: 0, y: 0, z: 0 }).z);
  expect(ranges.slice(1).map((range, shot) => ranges[shot] - range)).toEqual(Array(3).fill(expect.closeTo(6, 1)));
});
