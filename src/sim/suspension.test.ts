import { describe, expect, test } from "vitest";
import { quat, rotate } from "../math/quat.ts";
import { dot, vec3 } from "../math/vec3.ts";
import { normalAt } from "../terrain/terrain.ts";
import { rotationOf } from "./state/motion.ts";
import { command, crossing, placeOf, play, setUp, shooter, straight, target } from "./testing/play.ts";

const upOf = (sim, tank) => rotate(vec3(), rotationOf(sim.state.units, tank, quat()), vec3(0, 1, 0));
const degreesBetween = (a, b) => (Math.acos(Math.min(1, dot(a, b))) * 180) / Math.PI;
const hills = { terrain: { kind: "hills", height: 10, wavelength: 120 } };

test("a hull rides over hills at its height, pitching and rolling with the ground", async () => {
  const [heights, lags, tilts] = [[], [], []];
  await play({ duration: 30, world: hills, tanks: [crossing([-100, -150], 10, 30)] }, (sim) => {
    const { x, y, z } = placeOf(sim, 0);
    const normal = normalAt(vec3(), sim.state.terrain, x, z, 2);
    heights.push(y - sim.physics.scenery.groundAt(x, z) - 1 / normal.y);
    lags.push(degreesBetween(upOf(sim, 0), normal));
    tilts.push(degreesBetween(upOf(sim, 0), vec3(0, 1, 0)));
  });
  expect(Math.max(...heights.map(Math.abs))).toBeLessThan(0.2);
  expect(Math.max(...tilts)).toBeGreaterThan(15);
  expect(Math.max(...lags)).toBeLessThan(7);
});

test("a parked hull stays exactly where it is on a slope", async () => {
  const sim = await setUp({
    world: { terrain: { kind: "slope", angle: 30 } },
    tanks: [target([9, 4], undefined, { heading: 70 })],
  });
  const start = placeOf(sim, 0);
  for (let tick = 0; tick < 600; tick++) sim.step();
  expect(placeOf(sim, 0)).toEqual(start);
});

test("a hit rocks a hull away from the blow, and it settles", async () => {
  const leans = [];
  const { sim } = await play(
    { duration: 6, tanks: [shooter({ weapon: "cannon", ammo: 1 }), { team: "red", position: [60, 0] }] },
    (sim) => leans.push(upOf(sim, 1).x),
  );
  // 1.5° away, and a little back.
  expect(Math.max(...leans)).toBeGreaterThan(0.026);
  expect(Math.min(...leans)).toBeLessThan(-0.002);
  expect(degreesBetween(upOf(sim, 1), vec3(0, 1, 0))).toBeLessThan(0.01);
});

test("the player's hull squats as it pulls away, dives as it brakes, and heels out of a turn", async () => {
  const sim = await setUp({ tanks: [{ team: "blue", position: [0, 0], player: {} }] });
  const leanAfter = (controls, ticks) => {
    command(sim, controls);
    for (let tick = 0; tick < ticks; tick++) sim.step();
    return upOf(sim, 0);
  };
  expect(leanAfter({ throttle: 1 }, 60).z).toBeLessThan(-0.02);
  expect(leanAfter({ throttle: -1 }, 25).z).toBeGreaterThan(0.04);
  leanAfter({ throttle: 1 }, 150);
  expect(leanAfter({ throttle: 1, steer: 1 }, 40).x).toBeLessThan(-0.03);
});

describe("a ridge", () => {
  const across = async (height, width, speed) => {
    const ridges = [{ from: [-150, 0], to: [150, 0], height, width }];
    const gaps = [];
    const { sim } = await play(
      {
        duration: 12,
        world: { terrain: { kind: "hills", height: 0, size: 400, ridges } },
        tanks: [crossing([0, -50], speed)],
      },
      (sim) => gaps.push(placeOf(sim, 0).y - sim.physics.scenery.groundAt(0, placeOf(sim, 0).z)),
    );
    return { z: placeOf(sim, 0).z, highest: Math.max(...gaps), lowest: Math.min(...gaps) };
  };

  test("throws a fast hull into the air, and it lands on its tracks", async () => {
    const { z, highest, lowest } = await across(5, 40, 20);
    expect(z).toBeGreaterThan(150);
    expect(highest).toBeGreaterThan(2.5);
    expect(lowest).toBeGreaterThan(0.3);
  });

  test("that is a cliff cannot be climbed", async () => {
    const { z, lowest } = await across(60, 30, 10);
    expect(z).toBeLessThan(-5);
    expect(lowest).toBeGreaterThan(0);
  });
});

test.each(["flat", "hills"])(
  "a tank that is rammed at the edge of a %s map stays on it, and on the ground",
  async (kind) => {
    const tanks = [target([95, 0], undefined, { invulnerable: false }), target([40, 0], straight([40, 0], 90, 20))];
    await play(
      { duration: 15, world: { terrain: { kind, size: 200, ...(kind === "hills" && { height: 3 }) } }, tanks },
      (sim) => {
        for (const tank of [0, 1]) {
          const { x, y, z } = placeOf(sim, tank);
          expect(x, `${sim.tick}`).toBeLessThan(100);
          expect(y - sim.physics.scenery.groundAt(x, z), `${sim.tick}`).toBeLessThan(1.8);
        }
      },
    );
  },
);
