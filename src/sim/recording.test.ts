import { expect, test } from "vitest";
import { distance, vec3 } from "../math/vec3.ts";
import { PREDICTOR_NAMES } from "../tracking/predictors/registry.ts";
import { placeOf, play, shooter, target } from "./testing/play.ts";

const sampled = (rate, seconds, at) =>
  Array.from({ length: rate * seconds + 1 }, (_, index) => [index / rate, ...at(index / rate)]);
/** It turns far harder than any tracks could. */
const darting = (time) => [100 + 9 * Math.sin(3 * time), 20 + 4 * Math.cos(2 * time), 12 * time - 60];
const recorded = (samples, more = {}) => target(more.flying ? [0, 0, 0] : [0, 0], { kind: "recording", samples }, more);

test.each([false, true])("a recording is followed exactly, whatever hits it (flying: %s)", async (flying) => {
  const samples = sampled(10, 8, darting).map(([time, ...point]) => [time + 5000, ...point]);
  const tanks = [recorded(samples, { flying, invulnerable: false, health: 1e6 }), shooter({ speed: 900, reload: 0.3 })];
  let worst = 0;
  const { hits, sim } = await play({ duration: 10, tanks }, (sim) => {
    const [, x, y, z] = samples[Math.min(sim.tick / 6, 80)] ?? [];
    if (x) worst = Math.max(worst, distance(placeOf(sim, 0), vec3(x, flying ? y : 1, z)));
  });
  expect(hits).toBeGreaterThan(5);
  expect(worst).toBeLessThan(1e-3);
  expect(placeOf(sim, 0).z).toBeCloseTo(36, 3);
});

test("on the ground it rides the hills, and one that enters late starts from its first sample", async () => {
  const tanks = [recorded(sampled(5, 8, darting), { delay: 2 })];
  const { sim } = await play({ duration: 5, world: { terrain: { kind: "hills" } }, tanks });
  const { x, y, z } = placeOf(sim, 0);
  expect(z).toBeCloseTo(-24, 3);
  expect(y - sim.physics.scenery.groundAt(x, z)).toBeCloseTo(1, 0.5);
});

test.each([10, 1, 0.05])("a steady course at %d samples a second is led and hit", async (rate) => {
  const samples = sampled(rate, 20, (time) => [120, 0, 8 * time - 80]);
  const { shots, hits } = await play({ duration: 16, tanks: [shooter(), recorded(samples)] });
  expect(shots).toBeGreaterThan(6);
  expect(hits).toBe(shots);
});

test.each([false, true])(
  "a wreck leaves its recording, and comes to rest on the ground (flying: %s)",
  async (flying) => {
    const samples = sampled(5, 30, (time) => [120, 30, 8 * time - 80]);
    const { sim } = await play({
      duration: 15,
      tanks: [shooter(), recorded(samples, { flying, invulnerable: false, health: 1 })],
    });
    expect(placeOf(sim, 1).y).toBeCloseTo(1, 1);
    expect(placeOf(sim, 1).z).toBeLessThan(0);
  },
);

const GUNNERS = [
  ...PREDICTOR_NAMES.map((predictor) => ({ predictor })),
  { sensorNoise: 0.2, sensorDelay: 0.1 },
  { weapon: "missile", ammo: 1000 },
];

test.each(GUNNERS)("no gunner sees a sample before its time: %j", async (gunner) => {
  // The two agree up to 4 s, and the next sample comes at 5 s. In between, the hulls are already parting.
  const past = sampled(1, 4, (time) => [110, 25, 6 * time]);
  for (const flying of [false, true]) {
    const launches = async (next) => {
      const quick = shooter({ ...gunner, reload: 0.1, turnRate: 1000 });
      const run = await play({ duration: 5.5, tanks: [quick, recorded([...past, next], { flying })] });
      return (from, to) => run.launches.filter(({ tick }) => tick > 60 * from && tick < 60 * to);
    };
    const [left, right] = [await launches([5, 90, 5, 30]), await launches([5, 135, 45, 10])];
    expect(left(4, 5).length).toBeGreaterThan(5);
    expect(left(0, 5)).toEqual(right(0, 5));
    expect(left(5, 6)).not.toEqual(right(5, 6));
  }
});
