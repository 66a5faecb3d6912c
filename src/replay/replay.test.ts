// @module-tag slow
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { endlessScenario } from "../game/endless/endless.ts";
import { createRandom } from "../math/random.ts";
import { distance } from "../math/vec3.ts";
import { TANK_STRIDE, TankField } from "../protocol/frame.ts";
import { totalOffset } from "../protocol/shot-record.ts";
import { simulate } from "../runner/run.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { describeScene } from "../sim/frames.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { crossing, shooter } from "../sim/testing/play.ts";
import { packReplay, readReplay, sealOf } from "./file.ts";
import { rounded } from "./numbers.ts";
import { recordRun } from "./record-run.ts";
import { recordOf } from "./shots.ts";
import { TableWriter, unpackTable } from "./table.ts";
import { record, SKIRMISH, skirmisher } from "./testing/record.ts";
import { framesOf, openingFrame } from "./to-frames.ts";
import { verifyReplay } from "./verify.ts";

const verify = async (bytes) =>
  verifyReplay(await readReplay(bytes, "a.replay"), { havok: await compileHavokInNode() });
const fieldsOf = (frame) =>
  Object.keys(frame)
    .filter((key) => frame[key] !== undefined)
    .sort();
const worst = (a, b) => a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);

let [played, bytes, live] = [undefined, undefined, []];
beforeAll(async () => {
  played = await record(SKIRMISH, (frame) => live.push(frame) && skirmisher(frame));
  bytes = await packReplay(played.replay);
});

/** The file after an edit, as made with gunzip and a text editor. */
function edited(edit, { reseal = false } = {}) {
  const content = JSON.parse(gunzipSync(bytes).toString());
  edit(content);
  return gzipSync(JSON.stringify(reseal ? { ...content, seal: sealOf(content) } : content, null, 1));
}

test("a table gives back any rows that it is given", () => {
  const rows = fc.array(
    fc.jsonValue({ maxDepth: 3 }).filter((row) => !/\d{7}|e\+|__proto__/.test(JSON.stringify(row))),
  );
  const roundTrips = (given) => {
    const table = new TableWriter();
    const kept = JSON.parse(JSON.stringify(rounded(given)));
    for (const row of kept) table.add(row);
    expect(unpackTable(JSON.parse(JSON.stringify(table.pack())))).toEqual(kept);
  };
  fc.assert(fc.property(rows, roundTrips), { seed: 1 });
});

describe("the picture", () => {
  test("has the scene, and its ground to a centimetre", async () => {
    const { terrain, ...scene } = (await readReplay(bytes, "a.replay")).frames.scene;
    const { terrain: real, ...realScene } = describeScene(played.sim);
    expect(scene).toEqual(rounded(realScene));
    expect(Object.keys(terrain).sort()).toEqual(Object.keys(real).sort());
    expect(worst(terrain.heights, real.pristine)).toBeLessThan(0.0051);
  });

  test("gives back every frame: tanks, shells, cover, debris, events and the mission", () => {
    const frames = framesOf(played.frames, 0, live.length - 1);
    const kinds = new Set(live.flatMap(({ events }) => events.map(({ kind }) => kind)));
    expect([...kinds].sort()).toEqual(["collapse", "crater", "damage", "impact", "launch", "record", "wreck"]);
    for (const [tick, real] of live.entries()) {
      const frame = frames[tick];
      expect([fieldsOf(frame), frame.shellIds]).toEqual([fieldsOf(real), real.shellIds]);
      expect(frame.events).toEqual(rounded(real.events.filter(({ kind }) => kind !== "record")));
      expect({ ...frame.mission, time: 0, waveTime: 0 }).toEqual({ ...real.mission, time: 0, waveTime: 0 });
      expect(frame.mission.time).toBeCloseTo(real.mission.time, 3);
      expect(frame.player.weapon).toBe(real.player.weapon);
      expect(worst(frame.shells, real.shells)).toBeLessThan(0.06);
      expect(worst(frame.sections, real.sections)).toBeLessThan(0.011);
      expect(frame.debris.length).toBe(real.debris.length);
      for (let at = 0; at < real.tanks.length; at += TANK_STRIDE) {
        const [row, realRow] = [frame, real].map(({ tanks }) => tanks.subarray(at, at + TANK_STRIDE));
        expect(Math.sign(row[TankField.health])).toBe(Math.sign(realRow[TankField.health]));
        if (realRow[TankField.health] >= 0) expect(worst(row.subarray(0, 3), realRow)).toBeLessThan(0.15);
        // On a sample, a column that the recorder does not know of would show as a gap.
        if (at === 0 && tick % 6 === 0) expect(worst(row, realRow)).toBeLessThan(0.051);
      }
    }
  });

  test("opened late, has the craters that came before", () => {
    const craters = (frames) => frames.flatMap(({ events }) => events).filter(({ kind }) => kind === "crater");
    expect(craters([openingFrame(played.frames, 700)])).toEqual(rounded(craters(live.slice(0, 701))));
  });

  test("gives the inspector each gunner's shot as the sim recorded it", () => {
    const records = live.flatMap(({ events }) => events.filter(({ kind }) => kind === "record"));
    expect(records.length).toBeGreaterThan(3);
    for (const real of records) {
      const kept = recordOf(played.frames, played.frames.flights.get(real.impact.shell));
      expect([kept.tick, kept.endTick, kept.split]).toEqual([real.tick, real.endTick, rounded(real.split)]);
      for (const path of ["predicted", "actual"])
        expect(distance(kept[path].at(-1), real[path].at(-1))).toBeLessThan(0.2);
      expect(distance(kept.flown[12], real.flown[12])).toBeLessThan(0.1);
      expect(distance(kept.fall, real.fall)).toBeLessThan(0.3);
    }
  });

  test("gives the inspector the player's shots too: one aimed with no lead misses by prediction", async () => {
    const tanks = [{ team: "blue", position: [0, 0], player: {} }, crossing([-20, 80], 8, 90)];
    const aimStraightAtIt = ({ tick, tanks: rows }) => ({ aim: { x: rows[TANK_STRIDE], z: 80 }, fire: tick === 120 });
    const { frames } = await record({ duration: 5, tanks }, aimStraightAtIt);
    const shot = recordOf(frames, frames.flights.values().next().value);
    expect(shot.split.prediction.right).toBeCloseTo(-8 * shot.plan.time, -0.5);
    expect(totalOffset(shot).right).toBeCloseTo(shot.split.prediction.right, 0);
  });
});

describe("verifying", () => {
  test("a played mission has the sim's own hash, zipped or not", async () => {
    expect(await verify(bytes)).toMatchObject({ verified: true, report: { hash: played.sim.hash } });
    expect((await verify(gunzipSync(bytes))).verified).toBe(true);
  });

  test.each([0, 3.21])("an attempt given up after %d s is verified as far as it went", async (seconds) => {
    const { replay } = await record(SKIRMISH, skirmisher, seconds);
    const report = { hash: replay.hash, ticks: Math.ceil(60 * seconds) };
    expect([replay.finished, await verify(await packReplay(replay))]).toMatchObject([
      false,
      { verified: true, report },
    ]);
  });

  const CHANGES = {
    "a command": ({ commands }) => (commands.groups[0].columns[2].steps[9] += 30),
    "the scenario": ({ scenario }) => (scenario.tanks[0].health += 1),
    "a tank's path": ({ picture }) => (picture.tanks.columns.x.steps[20] += 1),
    "the ground": ({ picture }) => (picture.scene.terrain.heights.steps[5] += 1),
    "the outcome": ({ picture }) => (picture.status.groups.at(-1).shape.mission.outcome = "won"),
    "the hash": (replay) => (replay.hash = "0123456789abcdef"),
  };
  test.each(Object.keys(CHANGES))("one with %s changed is not verified, even under a new seal", async (name) => {
    expect((await readReplay(edited(CHANGES[name]), "a.replay")).isIntact).toBe(false);
    const { verified, reason } = await verify(edited(CHANGES[name], { reseal: true }));
    expect([verified, reason]).toEqual([false, expect.stringContaining("comes out differently")]);
  });

  test("one with a command for an empty seat is not verified", async () => {
    const moved = edited(({ commands }) => (commands.groups[0].columns[1].steps[9] += 1), { reseal: true });
    expect(await verify(moved)).toEqual({ verified: false, reason: expect.stringContaining("not in its scenario") });
  });

  test("an edit that changes nothing in the run is caught by the seal", async () => {
    const { verified, reason, report } = await verify(
      edited(({ scenario }) => (scenario.mission.medals = { time: 1 })),
    );
    expect([verified, reason, report.hash]).toEqual([false, expect.stringContaining("altered since"), played.sim.hash]);
  });

  test("one from a release whose sim or scenarios differ can be watched, and says why it is not verified", async () => {
    const from = (change) => edited((replay) => change(Object.assign(replay, { release: "0.0.1" })), { reseal: true });
    expect((await verify(from(CHANGES["the hash"]))).reason).toMatch(/by Deflection 0\.0\.1.*sim differs/);
    const unreadable = from(({ scenario }) => (scenario.weather = "rain"));
    expect((await verify(unreadable)).reason).toMatch(/cannot run it.*weather/);
    expect(framesOf((await readReplay(unreadable, "a.replay")).frames, 0, 10)).toHaveLength(11);
  });

  test("a run with a user's predictor holds no code, can be inspected, and says why it is not verified", async () => {
    const tanks = [shooter({ predictor: "custom" }), crossing([-20, 80], 8, 90)];
    const scenario = scenarioSchema.parse({ version: 1, duration: 4, tanks });
    const custom = (sighting) => ({ forecast: () => ({ path: () => ({ ...sighting.position }) }) });
    const recording = recordRun(scenario);
    await simulate(scenario, { havok: await compileHavokInNode(), custom }, recording.watch);
    const file = await recording.pack();
    expect(gunzipSync(file).toString()).not.toContain("sighting");
    expect(await verify(file)).toEqual({ verified: false, reason: expect.stringContaining("own predictor") });
    const { frames } = await readReplay(file, "a.replay");
    expect(recordOf(frames, frames.flights.values().next().value).predictor).toBe("custom");
  });
});

describe("a bad file gets a clear error", () => {
  const refusal = (file) => readReplay(file, "a.replay").then(String, ({ name, message }) => `${name} ${message}`);

  test("cut off anywhere", async () => {
    for (const length of [1, 2, 10, 500, bytes.length >> 1, bytes.length - 8, bytes.length - 1])
      expect(await refusal(bytes.subarray(0, length))).toMatch(/^InputError a.replay: the replay is cut off/);
    expect(await refusal(gunzipSync(bytes).subarray(0, 999))).toContain("cut off");
  });

  test("with a byte changed anywhere after gzip's own header", async () => {
    for (let at = 10; at < bytes.length; at += Math.ceil(bytes.length / 40))
      expect(await refusal(bytes.with(at, bytes[at] ^ 0x10))).toMatch(/^InputError .*damaged/);
  });

  test.each([
    ["is empty", () => new Uint8Array()],
    ["not a replay", () => Buffer.from("t,x,y,z\n")],
    ["a scenario, not a replay", () => Buffer.from(JSON.stringify(SKIRMISH))],
    ["newer Deflection", () => edited((replay) => (replay.version = 3))],
    ["damaged at picture.scene.tanks", () => edited(({ picture }) => (picture.scene.tanks = 3))],
    ["wrong length", () => edited(({ picture }) => picture.tanks.columns.x.steps.pop())],
    ["names tank 2", () => edited(({ picture }) => picture.scene.tanks.pop())],
    ["of its events", () => edited(({ picture }) => delete picture.events.groups[0].shape.event.shot)],
    ["unpacks to more", () => gzipSync(Buffer.alloc(130e6 * 1.05), { level: 1 })],
  ])("%s", async (words, file) =>
    expect(await refusal(file())).toMatch(new RegExp(`^InputError a.replay: .*${words}`)),
  );
});

test("a scene too large to record is refused before it is run", () => {
  const tanks = [shooter(), crossing([0, 80], 8)];
  expect(() => recordRun(scenarioSchema.parse({ version: 1, duration: 86_400, tanks }))).toThrow(
    "too much for a replay",
  );
});

test("five minutes of a crowded fight, with every control moving on every tick, is under 1 MB", async () => {
  const scenario = endlessScenario(5);
  // Twelve enemies of the late waves, which never die.
  const enemies = scenario.tanks.filter(({ wave }) => wave >= 10).slice(0, 12);
  const tanks = [scenario.tanks[0], ...enemies].map((tank) => ({ ...tank, wave: 1, delay: 0, health: 1e6 }));
  const random = createRandom(1, "hands");
  const shaky = (tick, period, size) => size * (Math.sin(tick / period) + 0.02 * random.normal());
  const hands = ({ tick }) => ({
    throttle: shaky(tick, 200, 0.9),
    steer: shaky(tick, 45, 0.9),
    aim: { x: shaky(tick, 130, 70), z: shaky(tick, 170, 70) },
    ray: {
      from: { x: shaky(tick, 300, 40), y: 25 + shaky(tick, 90, 1), z: shaky(tick, 250, 40) },
      way: { x: shaky(tick, 130, 0.7), y: shaky(tick, 60, 0.1), z: shaky(tick, 170, 0.7) },
    },
    weapon: Math.floor(tick / 600) % 3,
    fire: true,
  });
  const { replay, frames } = await record({ ...scenario, tanks }, hands, 300);
  const { length } = await packReplay(replay);
  if (process.env.FIGURES) console.log({ bytes: length, shells: frames.flights.size });
  expect(replay.ticks).toBe(18_000);
  expect(frames.flights.size).toBeGreaterThan(1000);
  expect(length).toBeLessThan(1e6);
});
