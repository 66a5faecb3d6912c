// @module-tag slow
import { describe, expect, test } from "vitest";
import { NO_COMMAND } from "../protocol/command.ts";
import { frameDigest } from "../protocol/frame.ts";
import { ROUND_TIME } from "../protocol/rules.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { captureFrame, describeScene } from "./frames.ts";
import { command, healthOf, placeOf, setUp } from "./testing/play.ts";

const player = (team, position, more = {}) => ({ team, position, player: {}, ...more });
const order = (sim, seat, given) => command(sim, given, { seat });
const statusOf = (sim, seat) => captureFrame(Object.assign(sim, { seat })).mission;
const WORLD = { terrain: { kind: "hills", size: 300, height: 1, wavelength: 140 } };

function until(sim, isDone, mostSeconds = 60) {
  const events = [];
  for (const last = sim.tick + 60 * mostSeconds; !isDone(); events.push(...sim.state.events)) {
    if (sim.tick >= last) throw new Error(`It had not happened by tick ${last}.`);
    sim.step();
  }
  return events;
}
function run(sim, seconds) {
  const last = sim.tick + 60 * seconds;
  return until(sim, () => sim.tick >= last, seconds + 1);
}

const duel = (rounds, tanks = [player("blue", [0, -40]), player("red", [0, 40], { heading: 180 })]) => ({
  duration: 1800,
  world: WORLD,
  mission: { goal: "duel", rounds },
  tanks,
});

describe("seats", () => {
  test("a command drives its own seat's tank and no other", async () => {
    const sim = await setUp(duel(1));
    order(sim, 1, { throttle: 1 });
    run(sim, 2);
    expect(placeOf(sim, 1).z).toBeLessThan(32);
    expect(placeOf(sim, 0).z).toBeCloseTo(-40, 0);
    expect(() => order(sim, 2, {})).toThrow("seat 2, which is not there");
  });

  test("whose view is taken, and previews of a sight, change nothing", async () => {
    const digests = [];
    for (const seat of [0, 1]) {
      const enemy = { team: "red", position: [60, 60], health: 500, driver: { kind: "wanderer" } };
      const gunner = { weapon: "cannon", predictor: "auto", damage: 1 };
      const flyer = { team: "red", flying: true, position: [-40, 25, 50], size: [3, 1, 3], invulnerable: true };
      const tanks = [player("blue", [0, 0]), player("blue", [20, 0]), { ...enemy, gunner }, flyer];
      const sim = await setUp({ world: WORLD, mission: {}, tanks });
      sim.seat = seat;
      expect(describeScene(sim)).toMatchObject({ players: [0, 1], player: seat });
      order(sim, 0, { autopilot: true });
      while (sim.tick < 900) {
        if (sim.tick === 450) order(sim, 1, { throttle: 1, steer: 0.3, aim: { x: 50, z: 50 }, fire: true });
        sim.step();
        const aim = placeOf(sim, 2);
        const ray = { from: { x: 0, y: 25, z: 0 }, way: { x: -0.625, y: 0, z: 0.781 } };
        if (seat === 1) expect(sim.gunnery.players[1].preview({ ...NO_COMMAND, aim }).target).toBe(2);
        if (seat === 1)
          expect(sim.gunnery.players[1].preview({ ...NO_COMMAND, aim: { x: -99, z: 0 }, ray }).target).toBe(3);
        captureFrame(sim);
      }
      expect(sim.state.tally.shots).toBeGreaterThan(8);
      digests.push([frameDigest(captureFrame(sim)), sim.state.digest.toString()]);
    }
    expect(digests[1]).toEqual(digests[0]);
  });

  test("a preview is the sight that the command will give", async () => {
    const sim = await setUp(duel(1));
    run(sim, 2);
    const given = { ...NO_COMMAND, aim: { x: 3, z: 45 } };
    const { shot, target, snapped } = sim.gunnery.players[0].preview(given);
    order(sim, 0, given);
    sim.step();
    const { sight } = captureFrame(sim).player;
    expect(sight).toMatchObject({ target, snapped: true });
    expect(snapped).toBe(true);
    expect(shot.point.z).toBeCloseTo(sight.shot.point.z, 1);
  });

  test("a bot drives and fires until the seat's next command", async () => {
    const sim = await setUp(duel(5, [player("blue", [0, -40]), player("red", [0, 40], { health: 5000 })]));
    order(sim, 0, { autopilot: true });
    run(sim, 30);
    expect(captureFrame(sim).seats.map(({ isBot }) => isBot)).toEqual([true, false]);
    expect(statusOf(sim, 0).hits).toBeGreaterThan(2);
    expect(Math.hypot(placeOf(sim, 0).x, placeOf(sim, 0).z + 40)).toBeGreaterThan(10);
    order(sim, 0, {});
    run(sim, 4);
    const { x, z } = placeOf(sim, 0);
    expect(run(sim, 4).filter(({ kind }) => kind === "launch")).toEqual([]);
    expect(Math.hypot(placeOf(sim, 0).x - x, placeOf(sim, 0).z - z)).toBeLessThan(0.5);
  });

  test("a mark is made once", async () => {
    const sim = await setUp(duel(1));
    order(sim, 1, { mark: { x: 5, z: 6 } });
    expect(run(sim, 1)).toEqual([{ kind: "mark", tank: 1, x: 5, z: 6 }]);
  });
});

describe("a duel", () => {
  test("goes by rounds, each from the start with whole tanks, until a side has enough", async () => {
    const sim = await setUp(duel(2));
    order(sim, 0, { aim: { x: 0, z: 40 }, fire: true, throttle: 0.2 });
    expect(run(sim, 2.9).filter(({ kind }) => kind === "launch")).toEqual([]);
    until(sim, () => statusOf(sim, 0).duel.roundWinner !== null);
    expect(statusOf(sim, 1)).toMatchObject({ outcome: null, wave: 1, duel: { wins: [1, 0], roundWinner: 0 } });
    expect(placeOf(sim, 0).z).toBeGreaterThan(-30);
    until(sim, () => statusOf(sim, 0).wave === 2);
    run(sim, 0.1);
    expect([healthOf(sim, 0), healthOf(sim, 1)]).toEqual([100, 100]);
    expect(placeOf(sim, 0).z).toBeCloseTo(-40, 0);
    expect(placeOf(sim, 1).z).toBeCloseTo(40, 0);
    until(sim, () => sim.hash !== null);
    expect(statusOf(sim, 0)).toMatchObject({ outcome: "won", duel: { wins: [2, 0] } });
    expect(statusOf(sim, 1)).toMatchObject({ outcome: "outscored", shots: 0 });
  });

  test("a team fights on while one of it stands", async () => {
    const sim = await setUp(duel(1, [player("blue", [0, -40]), player("red", [0, 40]), player("red", [60, 40])]));
    order(sim, 0, { aim: { x: 0, z: 40 }, fire: true });
    until(sim, () => healthOf(sim, 1) === 0);
    run(sim, 1);
    expect(statusOf(sim, 0)).toMatchObject({ enemiesLeft: 1, duel: { roundWinner: null } });
  });

  test("a round that runs out of time goes to the healthier side, or is drawn", async () => {
    const sim = await setUp(duel(1));
    until(sim, () => statusOf(sim, 0).duel.roundWinner !== null, ROUND_TIME + 4);
    expect(statusOf(sim, 0).duel).toEqual({ wins: [0, 0], roundWinner: -1 });
    order(sim, 1, { aim: { x: 0, z: -40 }, fire: true });
    until(sim, () => healthOf(sim, 0) < 100);
    order(sim, 1, {});
    until(sim, () => sim.hash !== null, ROUND_TIME + 10);
    expect(healthOf(sim, 0)).toBeGreaterThan(0);
    expect(statusOf(sim, 1).outcome).toBe("won");
  });

  test("four bots finish one", async () => {
    const starts = [
      [0, -60],
      [0, 60],
      [60, 0],
      [-60, 0],
    ];
    const sim = await setUp(
      duel(
        2,
        starts.map((start, seat) => player(`team ${seat}`, start)),
      ),
    );
    for (const seat of starts.keys()) order(sim, seat, { autopilot: true });
    until(sim, () => sim.hash !== null, 600);
    expect([0, 1, 2, 3].map((seat) => statusOf(sim, seat).outcome).sort()).toEqual([
      "outscored",
      "outscored",
      "outscored",
      "won",
    ]);
  });
});

describe("co-op", () => {
  const killer = { team: "red", position: [0, 80], health: 30, gunner: { weapon: "cannon", damage: 200, ammo: 1 } };
  const waves = {
    duration: 300,
    world: WORLD,
    mission: { upgrades: true },
    tanks: [player("blue", [0, 10]), player("blue", [30, -30]), killer, { team: "red", position: [-90, 90], wave: 2 }],
  };

  test("a wrecked player returns with the next wave, and each chooses an upgrade", async () => {
    const sim = await setUp(waves);
    until(sim, () => healthOf(sim, 0) === 0);
    run(sim, 25);
    expect(statusOf(sim, 0).outcome).toBe(null);
    order(sim, 1, { aim: { x: 0, z: 80 }, fire: true });
    const events = until(sim, () => statusOf(sim, 0).wave === 2);
    expect(events).toContainEqual({ kind: "respawn", tank: 0 });
    expect(healthOf(sim, 0)).toBe(100);
    const [upgrade] = statusOf(sim, 0).offer;
    order(sim, 0, { upgrade, throttle: 1 });
    run(sim, 2);
    expect(placeOf(sim, 0).z).toBeGreaterThan(18);
    expect(statusOf(sim, 0)).toMatchObject({ upgrades: [upgrade], offer: [], hits: 0 });
    expect(statusOf(sim, 1)).toMatchObject({ upgrades: [], hits: 1, score: statusOf(sim, 0).score });
    order(sim, 1, { autopilot: true });
    sim.step();
    expect(statusOf(sim, 1).upgrades).toHaveLength(1);
  });

  test("it is lost when nobody stands", async () => {
    const tanks = waves.tanks.with(2, { ...killer, gunner: { ...killer.gunner, ammo: 2 } });
    const sim = await setUp({ ...waves, tanks });
    until(sim, () => sim.hash !== null);
    expect([healthOf(sim, 0), healthOf(sim, 1), statusOf(sim, 0).outcome]).toEqual([0, 0, "wrecked"]);
  });
});

test.each([
  [duel(1, [player("blue", [0, 0]), player("blue", [0, 20])]), "needs players on two teams"],
  [{ ...duel(1), mission: {} }, "unless the mission's goal"],
  [{ mission: { rounds: 2 }, tanks: [player("blue", [0, 0])] }, "needs the goal"],
  [{ ...duel(1), mission: { goal: "duel", upgrades: true } }, "cannot go with a duel"],
  [{ tanks: [0, 1, 2, 3, 4].map((seat) => player("blue", [0, 20 * seat])) }, "more than 4 tanks"],
])("seats that make no sense are refused (%#)", (written, message) => {
  expect(scenarioSchema.safeParse({ version: 2, ...written }).error.issues[0].message).toContain(message);
});
