// @module-tag slow
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { FireControl } from "../../gunner/fire-control.ts";
import { TANK_STRIDE, TankField, watchedGunners } from "../../protocol/frame.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { captureFrame } from "../frames.ts";
import { ShotLog } from "../inspection/shot-log.ts";
import { compileHavokInNode } from "../physics/havok-node.ts";
import { Sim } from "../sim.ts";
import { crossing, play, shooter, straight, target } from "../testing/play.ts";

const circling = { kind: "circle", radius: 30, speed: 10 };
/** Gunners that are far off, and have nothing in range. */
const idlers = (count) =>
  Array.from({ length: count }, (_, tank) =>
    shooter({ maxRange: 1 }, { position: [-480 + 10 * Math.floor(tank / 90), 10 * (tank % 90) - 450] }),
  );

describe("a gunner that sleeps does as well as one that is awake on every tick", () => {
  test.each([
    ["at a crossing target", shooter(), [crossing([120, -150], 10)]],
    ["on the move", shooter({}, { driver: straight([0, 0], 20, 9) }), [crossing([120, 100], 6, 90)]],
    ["from a hull that circles", shooter({}, { driver: circling }), [target([150, 0])]],
    ["with a slow turret", shooter({ turnRate: 10, reload: 4 }), [crossing([120, -100], 8)]],
    ["at a target that turns", shooter({ predictor: "turn" }), [target([150, 0], circling)]],
    ["in bursts", shooter({ burst: 4 }), [crossing([120, -150], 10)]],
    ["with a firing delay", shooter({ bugs: { firingDelay: 0.2 } }), [crossing([120, -150], 5)]],
    [
      "moving on from wrecks",
      shooter({ damage: 100, reload: 4 }),
      [0, 1, 2, 3].map((n) => target([100 - 70 * n, 90], undefined, { invulnerable: false })),
    ],
    [
      "over a wall",
      shooter({ solver: "exact", arc: "auto" }),
      [target([200, 0])],
      { world: { obstacles: [{ center: [100, 15, 0], size: [2, 30, 60] }] } },
    ],
  ])("%s", async (_, gunner, enemies, more?) => {
    const scenario = { duration: 30, ...more, tanks: [gunner, ...enemies] };
    const sleeping = await play(scenario);
    let ticksAwake = 0;
    const awake = await play(scenario, ({ gunnery, tick }) => {
      if (gunnery.gunners[0].awakeTick === tick) ticksAwake++;
      gunnery.alert(0);
    });
    expect(ticksAwake).toBeGreaterThan(1500);
    expect(awake.hits).toBeGreaterThan(3);
    expect(sleeping.hits).toBeGreaterThanOrEqual(awake.hits - 1);
    expect(sleeping.misses).toBeLessThanOrEqual(awake.misses);
  });
});

test("a gunner that slept still holds fire for an ally that has driven into the way since it chose", async () => {
  const allies = Array.from({ length: 12 }, (_, n) => ({ ...crossing([190, -25 * n], 10), team: "blue" }));
  const run = await play({ duration: 30, tanks: [shooter({ speed: 300, reload: 1.3 }), ...allies, target([200, 0])] });
  expect(run.hits).toBeGreaterThan(10);
  expect(run.friendlyHits).toBe(0);
});

test("it wakes a few times for a shot, while its plan and its turret move on every tick", async () => {
  const update = vi.spyOn(FireControl.prototype, "update");
  const [points, yaws] = [[], []];
  await play({ duration: 30, tanks: [shooter({ reload: 3 }), crossing([120, -100], 8)] }, (sim) => {
    if (sim.tick <= 200 || sim.tick > 1800) return;
    const frame = captureFrame(sim);
    points.push(frame.plans[0].shot.point.z);
    yaws.push(frame.tanks[TankField.turretYaw]);
  });
  const calls = update.mock.calls.length;
  update.mockRestore();
  // Its first turn, ten shots, and the wait for the last to land.
  expect(calls).toBeLessThan(90);
  expect([new Set(points).size, new Set(yaws).size]).toEqual([1600, 1600]);
  expect(Math.max(...yaws.slice(1).map((yaw, tick) => Math.abs(yaw - yaws[tick])))).toBeLessThan(0.1);
});

test("a gunner on a circling hull fires the same 40 shots or more, before or after sixteen idle ones", async () => {
  const settings = { solver: "exact", speed: 100, turnRate: 20, reload: 0.5, predictor: "turn" };
  const fight = [shooter(settings, { driver: { ...circling, radius: 40 } }), target([150, 0])];
  const first = await play({ duration: 30, tanks: [...fight, ...idlers(16)] });
  const last = await play({ duration: 30, tanks: [...idlers(16), ...fight] });
  expect(first.hits).toBeGreaterThanOrEqual(40);
  expect(last.launches.map(({ shot }) => shot)).toEqual(first.launches.map(({ shot }) => shot));
});

test("the ten-thousandth gunner has a plan and a record of its shots", async () => {
  const tanks = [
    ...Array.from({ length: 9999 }, (_, n) =>
      shooter({ maxRange: 1 }, { position: [-1900 + 9 * (n % 100), 9 * Math.floor(n / 100)] }),
    ),
    shooter(),
    target([0, 60]),
  ];
  const settings = scenarioSchema.parse({ version: 1, world: { bodies: "keyframed", terrain: { size: 4000 } }, tanks });
  const sim = await Sim.create(settings, await compileHavokInNode());
  sim.watched = watchedGunners(settings.tanks, 9999);
  const log = new ShotLog(sim);
  const records = [];
  while (sim.tick < 80) {
    sim.step();
    records.push(...log.observe());
  }
  const frame = captureFrame(sim);
  expect(frame.plans.at(-1)).toMatchObject({ tank: 9999, target: 10_000, hold: "reloading" });
  expect(frame.tanks[9999 * TANK_STRIDE + TankField.elevation]).toBeGreaterThan(1);
  expect(records).toMatchObject([{ impact: { shooter: 9999, tank: 10_000 } }]);
});

describe("in random battles", () => {
  const tank = fc.record({
    team: fc.constantFrom("a", "b", "c"),
    // On a coarse grid, so that distances tie and tanks collide.
    position: fc
      .tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -3, max: 3 }))
      .map((at) => at.map((n) => 20 * n)),
    heading: fc.constantFrom(0, 90, 180),
    driver: fc.constantFrom(undefined, circling, ...["wanderer", "dodger", "skirmisher"].map((kind) => ({ kind }))),
    gunner: fc.record({
      weapon: fc.constantFrom("shell", "cannon", "mortar", "autocannon", "missile"),
      predictor: fc.constantFrom("linear", "turn", "auto", "custom"),
      maxRange: fc.constant(200),
      reload: fc.constantFrom(0.5, 2.5),
      dispersion: fc.constantFrom(0, 0.5),
      rangingError: fc.constantFrom(0, 6),
      sensorNoise: fc.constantFrom(0, 0, 0.4),
      bugs: fc.constantFrom({}, {}, { staleVelocity: 1 }),
    }),
  });
  const battle = fc.record({
    world: fc.record({ terrain: fc.record({ kind: fc.constantFrom("flat", "hills"), size: fc.constant(1000) }) }),
    tanks: fc.array(tank, { minLength: 4, maxLength: 9 }),
    keys: fc.array(fc.nat(), { minLength: 9, maxLength: 9 }),
  });

  /** Its forecasts depend on how often it has been called, as a careless module's might. */
  const fickle = (seen) => {
    let calls = 0;
    return {
      forecast() {
        const point = { ...seen.position, x: seen.position.x + (calls++ % 7) / 10 };
        return { path: () => point };
      },
    };
  };

  /** Every launch and impact, with tanks named by their place in `names`. */
  async function shotsOf(world, tanks, names, isWatched) {
    const settings = scenarioSchema.parse({ version: 1, duration: 8, world, tanks });
    const sim = await Sim.create(settings, await compileHavokInNode(), fickle);
    const log = new ShotLog(sim);
    const shots = [];
    const name = (tank) => names.indexOf(tanks[tank]);
    sim.runToEnd(() => {
      if (isWatched) [captureFrame(sim), log.observe()];
      for (const { kind, shooter, target, shot, point } of sim.state.events)
        if (kind === "launch" || kind === "impact") shots.push([sim.tick, name(shooter), name(target), shot ?? point]);
    });
    return shots;
  }

  test("no shot is changed by watching, by the order of the file, or by unrelated tanks", async () => {
    let total = 0;
    for (const { world, tanks, keys } of fc.sample(battle, {
      seed: 11,
      numRuns: 12 * (process.env.RUNS_FACTOR ?? 1),
    })) {
      const shuffled = [...tanks.keys()].sort((a, b) => keys[a] - keys[b]).map((index) => tanks[index]);
      // They are beyond every gunner's reach, but a skirmisher with no other enemy would drive to them.
      const bystanders = tanks.some(({ driver }) => driver?.kind === "skirmisher") ? [] : idlers(5);
      const plain = await shotsOf(world, tanks, tanks, false);
      expect(await shotsOf(world, tanks, tanks, true)).toEqual(plain);
      expect(await shotsOf(world, [...bystanders, ...shuffled], tanks, false)).toEqual(plain);
      total += plain.length;
    }
    expect(total).toBeGreaterThan(400);
  });
});
