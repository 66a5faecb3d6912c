import { describe, expect, test } from "vitest";
import { distance } from "../../math/vec3.ts";
import { isHit, mainCause, totalOffset } from "../../protocol/shot-record.ts";
import { extendScript, followScript } from "../../runner/driving-script.ts";
import { velocityOf } from "../state/motion.ts";
import { flyingShells, shellPosition } from "../state/shells.ts";
import { command, crossing, placeOf, play, setUp, shooter, straight, target } from "../testing/play.ts";
import { ShotLog } from "./shot-log.ts";

async function inspect(gunner, victim = crossing([150, -60], 8), gun = {}) {
  let log: ShotLog | undefined;
  const records = [];
  const run = await play({ duration: 14, tanks: [shooter(gunner, gun), victim] }, (sim) => {
    log ??= new ShotLog(sim);
    records.push(...log.observe());
  });
  return { ...run, records };
}

const size = ({ right, high }) => Math.hypot(right, high);

test("a sound gunner's every shot is recorded, with no error in any part, and watching changes nothing", async () => {
  const { records, shots, hash } = await inspect({});
  expect(records).toHaveLength(shots);
  for (const record of records) {
    expect(isHit(record)).toBe(true);
    for (const part of Object.values(record.split)) expect(size(part)).toBeLessThan(0.02);
  }
  expect(hash).toBe((await play({ duration: 14, tanks: [shooter(), crossing([150, -60], 8)] })).hash);
});

describe("each fault shows in its own part of the miss, and in no other", () => {
  const moving = { driver: straight([0, 0], 0, 8) };
  const speedingUp = target([150, -60], { kind: "stop-go", go: 60, stop: 0.5, speed: 8, phase: 0.995 });
  test.each([
    ["no lead", "prediction", { predictor: "direct" }],
    ["a stale velocity", "prediction", { reload: 4, bugs: { staleVelocity: 60 } }, speedingUp],
    ["aiming from the pivot", "laying", { speed: 30, bugs: { aimsFromPivot: true } }],
    ["a firing delay", "laying", { bugs: { firingDelay: 0.8 } }],
    ["an unlaid turret", "laying", { turnRate: 4, checks: { laid: false } }],
    ["dispersion", "dispersion", { dispersion: 4 }],
    ["the wrong gravity", "flight", { bugs: { assumedGravity: 1.2 } }],
    ["no gravity", "flight", { speed: 150, bugs: { assumedGravity: 0 } }],
    ["the wrong speed", "flight", { bugs: { assumedSpeed: 1.15 } }],
    ["damping", "flight", { bugs: { damping: 0.1 } }],
    ["the engine's step", "flight", { bugs: { engineStep: 0.25 } }],
    ["the gun's own velocity", "flight", { bugs: { forgetsOwnVelocity: true } }, undefined, moving],
  ])("%s: %s", async (_, cause, gunner, victim, gun) => {
    const { records, shots } = await inspect(gunner, victim, gun);
    expect(records).toHaveLength(shots);
    const last = records.findLast((record) => !isHit(record));
    expect(records.filter(isHit).length).toBeLessThan(shots / 2);
    expect(mainCause(last)).toBe(cause);
    for (const [part, offset] of Object.entries(last.split))
      if (part !== cause) expect(size(offset)).toBeLessThan(0.02);
  });
});

test("the parts add up to how far Havok's shell passed from the hull's centre", async () => {
  let log: ShotLog | undefined;
  let nearest = Infinity;
  const records = [];
  const gunner = { ammo: 1, dispersion: 0.2, speed: 80, bugs: { assumedGravity: 1.2, firingDelay: 0.3 } };
  await play({ duration: 5, tanks: [shooter(gunner), crossing([150, -60], 8)] }, (sim) => {
    log ??= new ShotLog(sim);
    records.push(...log.observe());
    for (const shell of flyingShells(sim.state.shells))
      nearest = Math.min(nearest, distance(shellPosition(sim.state.shells, shell), placeOf(sim, 1)));
  });
  expect(nearest).toBeGreaterThan(3);
  expect(size(totalOffset(records[0]))).toBeCloseTo(nearest, 0);
  expect(records[0].split.flight.high).toBeGreaterThan(2);
});

test("a longer engine step drops a shell by g·t·h/2", async () => {
  const { launches, maxArcError } = await inspect({ ammo: 1, bugs: { engineStep: 0.02 } });
  expect(maxArcError).toBeCloseTo((9.81 * launches[0].shot.time * 0.02) / 2, 1);
});

test("a shot stopped by a wall is put down to that", async () => {
  let log: ShotLog | undefined;
  const records = [];
  const world = { obstacles: [{ center: [75, 15, 0], size: [2, 30, 80] }] };
  await play({ duration: 2, world, tanks: [shooter({ checks: { scenery: false } }), target([150, 0])] }, (sim) => {
    log ??= new ShotLog(sim);
    records.push(...log.observe());
  });
  expect(records.map(mainCause)).toEqual(["blocked"]);
});

test("a dodger on a script drives the same path whatever is fired at it", async () => {
  const scene = (gunner) => ({
    duration: 30,
    tanks: [shooter(gunner), target([150, 0], { kind: "dodger", speed: 10 })],
  });
  const script = { tank: 1, skipped: 0, controls: [] };
  const placeAfter = (sim, afterTick = () => {}) => {
    for (let tick = 0; tick < 1500; tick++) [sim.step(), afterTick()];
    return placeOf(sim, 1);
  };
  const [first, replayed, live] = await Promise.all(
    [{}, { reload: 0.7 }, { reload: 0.7 }].map((gunner) => setUp(scene(gunner))),
  );
  const recorded = placeAfter(first, () => extendScript(first, script));
  followScript(replayed, script);
  expect(placeAfter(replayed)).toEqual(recorded);
  expect(distance(placeAfter(live), recorded)).toBeGreaterThan(1);
});

test("taking the wheel carries on at speed, and then obeys the command", async () => {
  const sim = await setUp({ tanks: [crossing([0, 0], 8)] });
  sim.step();
  command(sim, { throttle: 1, steer: 1 }, { takeWheel: 0 });
  sim.step();
  expect(velocityOf(sim.state.units, 0, { x: 0, y: 0, z: 0 }).z).toBeGreaterThan(7.9);
  for (let tick = 0; tick < 90; tick++) sim.step();
  expect(placeOf(sim, 0).x).toBeGreaterThan(5);
});
