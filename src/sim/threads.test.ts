// @module-tag slow
import { expect, test } from "vitest";
import { quat } from "../math/quat.ts";
import { createRandom } from "../math/random.ts";
import { vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import { startThreadInNode } from "../runner/havok-thread-node.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { captureFrame } from "./frames.ts";
import { ShotLog } from "./inspection/shot-log.ts";
import { compileHavokInNode } from "./physics/havok-node.ts";
import { RING, Signal } from "./physics/thread/channel.ts";
import { Sim } from "./sim.ts";
import { command, shooter, target } from "./testing/play.ts";

const create = async (scenario, startThread?) =>
  Sim.create(
    scenarioSchema.parse({ version: 2, ...scenario }),
    await compileHavokInNode(),
    undefined,
    undefined,
    startThread,
  );

/** A brawl on a small map, in which hulls run into each other, are knocked about and wrecked, and cover falls. */
function brawl(seed) {
  const random = createRandom(seed, "brawl");
  const pick = (list) => list[Math.floor(random.between(0, list.length))];
  const spot = () => [random.between(-70, 70), random.between(-70, 70)];
  const kinds = ["circle", "eight", "slalom", "stop-go", "wanderer", "orbiter", "skirmisher", "dodger"];
  const drivers = [
    ...kinds.map((kind) => () => ({ kind })),
    ...["patrol", "convoy"].map((kind) => () => ({ kind, waypoints: [spot(), spot()] })),
    () => ({ kind: "dodger", reaction: TICK / 2 }),
    () => undefined,
  ];
  const tanks = Array.from({ length: 36 }, (_, tank) => ({
    team: pick(["blue", "red"]),
    position: [((tank % 6) - 2.5) * 18, (Math.floor(tank / 6) - 2.5) * 18],
    heading: random.between(0, 360),
    health: pick([30, 300]),
    driver: drivers[tank % drivers.length](),
    gunner: { weapon: pick(["cannon", "mortar", "missile", "autocannon"]), predictor: pick(["linear", "auto"]) },
  }));
  const flyer = { team: "red", position: [0, 30, 0], flying: true, invulnerable: true, driver: { kind: "circle" } };
  const walls = [-36, -18, 18, 36].map((x) => ({ center: [x, 2, 0], size: [1.5, 5, 60], grounded: true, health: 2 }));
  const terrain = { kind: seed % 2 ? "hills" : "flat", size: 240 };
  const world = { terrain, craters: true, drag: seed % 3 ? 0 : 0.002, obstacles: walls };
  return { seed, duration: 8, world, tanks: [...tanks, flyer] };
}

test.each([1, 2, 3])("brawl %i has the same frames, shot records and hash on two threads as on one", async (seed) => {
  const sims = [await create(brawl(seed)), await create(brawl(seed), startThreadInNode)];
  expect(sims.map(({ threads }) => threads)).toEqual([1, 2]);
  const logs = sims.map((sim) => new ShotLog(sim, [0, 1, 2, 3, 4, 5]));
  const seen = new Set();
  while (sims[0].hash === null) {
    const [one, two] = sims.map((sim, side) => {
      sim.step();
      return JSON.stringify([captureFrame(sim), logs[side].observe()]);
    });
    expect(two, `tick ${sims[0].tick}`).toBe(one);
    const { events, drive, cover } = sims[0].state;
    for (const { kind } of events) seen.add(kind);
    if (drive.pushed.size > 0) seen.add("pushed");
    if (cover.debris.length > 0) seen.add("debris");
  }
  sims[1].close();
  expect([...seen]).toEqual(expect.arrayContaining(["impact", "wreck", "pushed", "debris"]));
});

test.each([
  ["a player", { player: {} }],
  ["a surfer", { driver: { kind: "surfer" } }],
  ["a dodger that reacts at once", { driver: { kind: "dodger", reaction: 0 } }],
  ["a user's driver", { driver: { kind: "custom" } }],
  ["a late entry", { delay: 1 }],
  ["a flyer that can fall", { flying: true, position: [0, 20, 60], invulnerable: false }],
  ["point defence", { gunner: { targets: ["shells"] } }],
])("a scene with %s keeps to one thread", async (_, more) => {
  const sim = await create({ tanks: [shooter(), target([0, 60], undefined, more)] }, () => expect.unreachable());
  expect(sim.threads).toBe(1);
});

test("more orders than the ring holds all arrive, while their count wraps round", async () => {
  const nearTheEnd = (setup) => {
    setup.channel.signals[Signal.given] = setup.channel.signals[Signal.obeyed] = 2 ** 31 - RING - 5;
    return startThreadInNode(setup);
  };
  const sim = await create({ tanks: [shooter()] }, nearTheEnd);
  const { shells } = sim.physics;
  for (let order = 0; order < 3 * RING; order++) shells.launch(order % 3, vec3(order, 0, 0), vec3(0, 0, 60), 0);
  shells.step();
  shells.awaitStep();
  expect([0, 1, 2].map((slot) => shells.position(slot, vec3()))).toEqual(
    [3, 2, 1].map((back) => vec3(3 * RING - back, 0, 1)),
  );
  sim.close();
});

test("a fault in Havok's thread is thrown, and a command for the tick that it has begun is refused", async () => {
  const sim = await create({ tanks: [shooter()] }, startThreadInNode);
  expect(() => command(sim, {})).toThrow("too late");
  sim.physics.hulls.add(7, vec3(), quat());
  expect(() => sim.runToEnd()).toThrow("Havok failed");
});
