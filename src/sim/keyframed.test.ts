import { expect, test } from "vitest";
import { distance } from "../math/vec3.ts";
import { extendScript, followScript } from "../runner/driving-script.ts";
import { rotationOf } from "./state/motion.ts";
import { command, crossing, placeOf, play, setUp, shooter, target } from "./testing/play.ts";

const square = {
  kind: "patrol",
  waypoints: [
    [100, 40],
    [140, 40],
    [140, 0],
    [100, 0],
  ],
  speed: 10,
  pause: 0.5,
};

test.each(["flat", "hills"])("on %s ground a keyframed tank drives the route of a dynamic one", async (kind) => {
  const sims = await Promise.all(
    ["dynamic", "keyframed"].map((bodies) =>
      setUp({ world: { bodies, terrain: { kind } }, tanks: [target([100, 0], square)] }),
    ),
  );
  let furthest = 0;
  for (let tick = 0; tick < 1800; tick++) {
    for (const sim of sims) sim.step();
    furthest = Math.max(furthest, distance(placeOf(sims[0], 0), placeOf(sims[1], 0)));
  }
  expect(furthest).toBeLessThan(1);
});

test.each(["flat", "hills", "slope"])("shells hit a keyframed tank on %s ground", async (kind) => {
  const world = { bodies: "keyframed", terrain: { kind } };
  const run = await play({ duration: 20, world, tanks: [shooter({ speed: 35 }), crossing([120, -80], 8)] });
  expect(run.shots).toBeGreaterThan(7);
  expect(run.misses).toBe(0);
});

test("a wall stops a dynamic tank, and not a keyframed one", async () => {
  const obstacles = [{ center: [0, 2, 20], size: [40, 4, 2] }];
  const reached = async (bodies) =>
    placeOf((await play({ duration: 5, world: { bodies, obstacles }, tanks: [crossing([0, 0], 8)] })).sim, 0).z;
  expect([await reached("dynamic"), await reached("keyframed")]).toEqual([
    expect.closeTo(16, 1),
    expect.closeTo(40, 1),
  ]);
});

test("a patrol that is rammed and shelled in the middle of its manoeuvres goes the same way on a script, to the bit", async () => {
  const rammer = target([140, 90], {
    kind: "patrol",
    waypoints: [
      [135, -30],
      [105, 60],
    ],
    speed: 12,
  });
  const tanks = [shooter({ damage: 0, reload: 0.7 }), target([100, 0], square, { invulnerable: false }), rammer];
  const [plain, recorded, replayed] = await Promise.all([0, 1, 2].map(() => setUp({ duration: 40, tanks })));
  const scripts = [1, 2].map((tank) => ({ tank, skipped: 0, controls: [] }));
  plain.runToEnd();
  recorded.runToEnd(() => scripts.map((script) => extendScript(recorded, script)));
  for (const script of scripts) followScript(replayed, script);
  replayed.runToEnd();
  expect(plain.state.tally.hits).toBeGreaterThan(5);
  expect([recorded.hash, replayed.hash]).toEqual([plain.hash, plain.hash]);
});

test("a tank whose wheel is taken in the middle of a pivot stays as it then faces", async () => {
  const sim = await setUp({
    tanks: [
      target([0, 0], {
        kind: "patrol",
        waypoints: [
          [0, 10],
          [0, -50],
        ],
        speed: 8,
      }),
    ],
  });
  const facing = () => rotationOf(sim.state.units, 0, { x: 0, y: 0, z: 0, w: 1 }).y;
  while (Math.abs(facing()) < 0.7) sim.step();
  const taken = facing();
  command(sim, {}, { takeWheel: 0 });
  for (let tick = 0; tick < 120; tick++) sim.step();
  expect(facing()).toBeCloseTo(taken, 3);
});
