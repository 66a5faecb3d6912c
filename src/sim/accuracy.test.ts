// @module-tag slow
import { describe, expect, test } from "vitest";
import { solverNames } from "../ballistics/solvers/registry.ts";
import { createRandom } from "../math/random.ts";
import { command, crossing, play, shooter, target } from "./testing/play.ts";
import { report } from "./testing/report.ts";

const world = { terrain: { kind: "flat", size: 4000 } };

/** Fires at many targets in turn, each on a straight course that never runs the gun down. */
async function fireAtStraightCourses(gunner, draw) {
  const random = createRandom(1, "courses");
  const total = { shots: 0, hits: 0, maxArcError: 0 };
  for (let trial = 0; trial < 120; trial++) {
    const bearing = trial * 3 + random.between(0, 3);
    const { range, speed, angle } = draw(random);
    const position = [range * Math.sin((bearing * Math.PI) / 180), range * Math.cos((bearing * Math.PI) / 180)];
    const run = await play({
      duration: 6,
      world,
      tanks: [shooter({ reload: 0.8, turnRate: 360, ...gunner }), crossing(position, speed, bearing + angle)],
    });
    total.shots += run.shots;
    total.hits += run.hits;
    total.maxArcError = Math.max(total.maxArcError, run.maxArcError);
  }
  report(total);
  return total;
}

test("the default gunner hits every target that holds its course", async () => {
  const { shots, hits, maxArcError } = await fireAtStraightCourses({}, (random) => {
    const range = random.between(40, 300);
    return { range, speed: random.between(0, 15), angle: random.between(-1, 1) * (range < 130 ? 155 : 180) };
  });
  expect(shots).toBeGreaterThan(900);
  expect(hits).toBe(shots);
  expect(maxArcError).toBeLessThan(0.001);
});

test("without lead it hits none of those that cross", async () => {
  const { shots, hits } = await fireAtStraightCourses({ predictor: "direct" }, (random) => ({
    range: random.between(100, 300),
    speed: random.between(8, 15),
    angle: random.between(0, 1) < 0.5 ? 90 : -90,
  }));
  expect(shots).toBeGreaterThan(900);
  expect(hits).toBe(0);
});

test.each([
  ["a 10 s flight", { speed: 20 }, 204, 9.5],
  ["a 10 s flight under eased gravity", { speed: 20, solver: "apex", maxApex: 77.7 }, 204, 9.5],
  ["a lob", { solver: "exact", arc: "high" }, 300, 10],
  ["800 m/s", { speed: 800 }, 1900, 2],
  ["800 m/s for 10 s", { speed: 800 }, 8000, 9.5],
  ["800 m/s nearly straight up", { speed: 800, solver: "exact", arc: "high" }, 2000, 15, 100],
])("the planned arc is within 1 mm of Havok's for %s", async (_, gunner, range, leastFlight, gravity = 9.81) => {
  const big = { gravity, terrain: { kind: "flat", size: 20_000 } };
  const run = await play({ duration: 8, world: big, tanks: [shooter(gunner), crossing([range, -10], 3)] });
  report(run.maxArcError);
  expect(run.launches[0].shot.time).toBeGreaterThan(leastFlight);
  expect(run.hits).toBe(run.shots);
  expect(run.maxArcError).toBeLessThan(0.001);
});

describe.each(solverNames())("the %s solver, flown in Havok", (solver) => {
  const air = solver === "drag" ? { drag: 0.002, wind: [9, 0, -12] } : {};
  const gunner = { solver, maxApex: solver === "apex" ? 4 : undefined };
  const moving = { driver: crossing([0, 0], 9, -20).driver };
  const slope = { terrain: { kind: "slope", angle: 14 } };
  test.each([
    ["from a parked gun", {}, shooter(gunner)],
    ["from a moving gun", {}, shooter(gunner, moving)],
    ["from a gun on a slope", slope, shooter(gunner, { heading: 50 })],
    ["from a gun moving on a slope", slope, shooter(gunner, moving)],
    ...(solver === "exact" || solver === "drag" ? [["on the high arc", {}, shooter({ ...gunner, arc: "high" })]] : []),
  ])("hits every time %s", async (_, ground, tank) => {
    const run = await play({ duration: 20, world: { ...air, ...ground }, tanks: [tank, crossing([110, -60], 7)] });
    report([run.shots, run.hits, run.maxArcError]);
    expect(run.shots).toBeGreaterThanOrEqual(9);
    expect(run.hits).toBe(run.shots);
    expect(run.maxArcError).toBeLessThan(0.001);
  });
});

test("air really acts on shells: a solver that ignores it falls short", async () => {
  const run = await play({
    duration: 10,
    world: { drag: 0.002 },
    tanks: [shooter({ solver: "exact" }), target([150, 0])],
  });
  expect([run.shots, run.hits]).toEqual([5, 0]);
  expect(run.impacts[0].point.x).toBeLessThan(135);
});

test.each([{}, { arc: "high" }, { weapon: "cannon" }])(
  "a gunner of %j, which names no solver, allows for the air",
  async (gunner) => {
    const world = { drag: 0.002, wind: [0, 0, 9] };
    const run = await play({ duration: 8, world, tanks: [shooter(gunner), target([100, 0])] });
    expect(run.shots).toBeGreaterThan(1);
    expect(run.hits).toBe(run.shots);
  },
);

test("the player's plain shell allows for the air", async () => {
  const player = { team: "blue", position: [0, 0], heading: 90, player: { weapons: ["shell"] } };
  const fire = (sim) => command(sim, { aim: { x: 100, z: 0 }, fire: sim.tick === 30 });
  const run = await play(
    { duration: 2, world: { drag: 0.002, wind: [0, 0, 9] }, tanks: [player, target([100, 0])] },
    fire,
  );
  expect([run.shots, run.hits]).toEqual([1, 1]);
});

test("timed gunners at different ranges land their shells together", async () => {
  const battery = [0, 60, 110].map((x) =>
    shooter({ solver: "timed", time: 4, reaction: 2, reload: 60 }, { position: [x, x / 2] }),
  );
  const { impacts, hits } = await play({ duration: 5, tanks: [...battery, crossing([200, -30], 6)] });
  expect(hits).toBe(3);
  expect(impacts[2].tick - impacts[0].tick).toBeLessThanOrEqual(4);
});
