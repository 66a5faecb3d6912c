// @module-tag slow
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkScenario } from "../../scenario/check.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { createSim, runScenario } from "../index.ts";
import { simulate } from "../run.ts";

const preset = (name) => ({ ...JSON.parse(readFileSync(`assets/scenarios/${name}.json`, "utf8")), duration: 8 });
const custom = { kind: "custom" };
const field = {
  version: 2,
  duration: 10,
  tanks: [
    { team: "blue", position: [0, 0], gunner: { speed: 50, reload: 1 }, driver: { kind: "circle", radius: 30 } },
    { team: "red", position: [0, 100], heading: 90, invulnerable: true, driver: custom },
    { team: "red", position: [60, 20, 150], flying: true, driver: custom },
  ],
};

function finish(sim, ordersFor = (_) => undefined) {
  while (!sim.done) sim.step(ordersFor(sim));
  return sim.report();
}

const refusal = (message) => expect.objectContaining({ name: "InputError", message: expect.stringContaining(message) });

test("a loop senses what a driver module does on every tick, and with the same orders gives the same report", async () => {
  const policy = (log) => (tank) => {
    const { time, position, velocity, heading, speed, health } = tank;
    const [shells, enemy] = [tank.incoming(), tank.nearestEnemy()];
    log.push({ time, position, velocity, heading, speed, health, shells, enemy });
    return { heading: heading + (shells.length % 2 ? 40 : enemy.x), speed: 4 + time, height: 30 };
  };
  const [byModule, byLoop] = [[], []];
  const expected = await runScenario(field, { driver: (tank) => ({ steer: () => policy(byModule)(tank) }) });
  const steer = policy(byLoop);
  const report = finish(await createSim(field), ({ tanks }) => ({ 1: steer(tanks[1]), 2: steer(tanks[2]) }));
  expect(byLoop.filter(({ shells }) => shells.length > 0).length).toBeGreaterThan(100);
  expect(byLoop).toEqual(byModule);
  expect(report).toEqual(expected);
});

test("each field of an order stands until it is replaced, even for a tank that has yet to enter", async () => {
  const late = { team: "red", position: [20, 30], heading: 270, delay: 1, driver: custom };
  const sim = await createSim({ version: 2, duration: 8, tanks: [late] });
  const [before] = sim.tanks;
  const order = { heading: 0, speed: 3 };
  sim.step({ 0: order });
  order.heading = 120;
  sim.step({ 0: { heading: undefined, speed: 6 } });
  finish(sim);
  expect(before).toMatchObject({ team: "red", status: "waiting", position: { x: 20, z: 30 }, heading: -90, time: 0 });
  expect(sim.tanks).toMatchObject([{ status: "alive", heading: expect.closeTo(0, 0), speed: expect.closeTo(6, 0) }]);
});

test("a wreck says so, and orders to it do nothing", async () => {
  const tanks = [field.tanks[0], { team: "red", position: [0, 60], health: 1, driver: custom }];
  const sim = await createSim({ ...field, tanks });
  const report = finish(sim, ({ tanks }) => ({ 1: { speed: tanks[1].health > 0 ? 0 : 10 } }));
  expect(sim.tanks[1]).toMatchObject({ status: "wrecked", health: 0 });
  expect(report).toEqual(finish(await createSim({ ...field, tanks })));
});

test("sims that are interleaved, read and written to give the reports that the command does", async () => {
  const scenarios = ["learner", "learner", "point-defence", "patrols", "ridge", "homing"].map(preset);
  const sims = await Promise.all(scenarios.map((scenario) => createSim(scenario)));
  // The twins are out of step, so that nothing kept from one's tick can suit the other's.
  sims[0].step();
  while (sims.some(({ done }) => !done)) {
    for (const sim of sims.filter(({ done }) => !done)) {
      for (const tank of sim.tanks) {
        for (const point of [tank.position, tank.velocity, tank.nearestEnemy() ?? {}]) point.x = Number.NaN;
        for (const shell of tank.incoming()) shell.point.x = Number.NaN;
        tank.health = 0;
      }
      Object.assign(sim.report(), { shots: -1 }).tanks.length = 0;
      sim.step();
    }
  }
  const havok = await compileHavokInNode();
  for (const [index, sim] of sims.entries()) {
    expect(sim.report()).toEqual(await simulate(checkScenario(scenarios[index]).scenario, { havok }));
    expect(structuredClone(sim.tanks)[0].position.x).not.toBeNaN();
  }
});

test("bad orders are refused whole, and leave the sim as it was", async () => {
  const sim = await createSim(field);
  const good = { 1: { speed: 9 } };
  for (const [orders, message] of [
    [{ ...good, 3: {} }, '"3" is not one: the scenario has 3'],
    [{ ...good, "-1": {} }, '"-1" is not one'],
    [{ ...good, "": {} }, '"" is not one'],
    [{ heading: 90 }, '"heading" is not one'],
    [{ ...good, 0: {} }, "tanks[0] takes no orders"],
    [{ ...good, 2: { heading: Number.NaN } }, "orders[2].heading must be a finite number, not NaN"],
    [{ ...good, 2: { speed: "5" } }, 'must be a finite number, not "5"'],
    [{ ...good, 2: { sped: 5 } }, 'orders[2].sped is not an order; did you mean "speed"?'],
    [{ ...good, 2: null }, "orders[2] must be { heading, speed }, not null"],
    [{ ...good, 2: Promise.resolve({}) }, "not a Promise"],
    [new Map([[1, { speed: 9 }]]), "not a Map"],
    [0.5, "The orders must be an object"],
  ])
    expect(() => sim.step(orders)).toThrow(refusal(message));
  expect(sim.report()).toMatchObject({ ticks: 0, hash: null });
  const report = finish(sim);
  expect(report).toEqual(finish(await createSim(field)));

  expect(() => sim.step()).toThrow(refusal("The run is over"));
  expect(sim.report()).toEqual(report);
});

test("tanks that a module drives take no orders, and a sim whose module has thrown goes no further", async () => {
  const sim = await createSim(field, { driver: () => ({ steer: () => sim.step() }) });
  expect(() => sim.step({ 1: { speed: 1 } })).toThrow(refusal("the option driver drives it"));
  expect(() => sim.step()).toThrow(refusal("is the caller of this one"));
  expect(() => sim.step()).toThrow(refusal("its last step threw"));
  expect(sim.report().ticks).toBe(1);
});

test("a sim that is disposed of refuses to go on, and frees Havok's memory though it and its tanks are kept", async () => {
  const { instantiate } = WebAssembly;
  let memory = null;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    memory = new WeakRef(instance.exports.memory);
    return instance;
  };
  onTestFinished(() => Object.assign(WebAssembly, { instantiate }));
  const sim = await createSim(field, { onShot() {} });
  const watched = memory;
  for (let tick = 0; tick < 200; tick++) sim.step({ 1: { speed: 5 } });
  const { tanks } = sim;
  sim.dispose();
  sim.dispose();
  for (const use of [() => sim.step(), () => sim.tanks, () => sim.report()])
    expect(use).toThrow(refusal("disposed of"));

  setFlagsFromString("--expose-gc");
  await vi.waitFor(
    () => {
      runInNewContext("gc")();
      // A failure that held the memory itself would keep it alive until the next try.
      expect(watched.deref()?.buffer.byteLength).toBeUndefined();
    },
    { timeout: 20_000 },
  );
  expect(sim.done).toBe(true);
  expect(tanks[1].speed).toBeCloseTo(5, 0);
});
