import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { debriefFor } from "../../game/debrief/naming.ts";
import { readReplay } from "../../replay/file.ts";
import { recordOf } from "../../replay/shots.ts";
import { record, SKIRMISH } from "../../replay/testing/record.ts";
import { entrySchema } from "../replays/entry.ts";
import { ReplayClock } from "../screens/replay/replay-clock.ts";

const read = (name) => readFileSync(new URL(name, import.meta.url));
const open = () => readReplay(read("replay-1.replay"), "replay-1.replay");

test("a version 1 replay can be watched, scrubbed, inspected and debriefed", async () => {
  const { frames, isIntact } = await open();
  expect([isIntact, frames.scene.name, frames.statusAt(frames.ticks).mission.outcome]).toEqual([
    true,
    "Skirmish",
    "time-up",
  ]);
  const clock = new ReplayClock(frames);
  const cratersAt = (tick) => {
    clock.seek(tick);
    const { frame, frameHistory } = clock.playback.snapshot;
    expect(frame.tick).toBe(Math.min(tick, frames.ticks));
    return frameHistory.craterCount(tick);
  };
  const dug = frames.events.filter(({ event }) => event.kind === "crater");
  expect([1e9, 0, dug[0].tick, dug[0].tick - 1].map(cratersAt)).toEqual([dug.length, 0, 1, 0]);
  const aimed = [...frames.flights.values()].filter(({ launch }) => launch.target >= 0);
  expect(aimed.length).toBeGreaterThan(5);
  expect(aimed.filter((flight) => !recordOf(frames, flight))).toEqual([]);
  expect(debriefFor(frames).defeat.cause).toContain("still left");
});

// If this fails, give the new field a default where replay/replay-frames.ts reads it.
test("a version 1 replay gives every field that today's scene, mission and events have", async () => {
  const fieldsOf = (frames) => {
    const { scene } = frames;
    const launch = frames.flights.values().next().value.launch;
    const parts = { scene, tank: scene.tanks[1], obstacle: scene.obstacles[0], launch, weapon: launch.weapon };
    return Object.entries({ ...parts, mission: frames.statusAt(0).mission }).flatMap(([name, part]) =>
      Object.keys(part).map((field) => `${name}.${field}`),
    );
  };
  const released = fieldsOf((await open()).frames);
  expect(fieldsOf((await record(SKIRMISH, undefined, 4)).frames).filter((field) => !released.includes(field))).toEqual(
    [],
  );
});

test("a version 1 replay has one seat", async () => {
  const { frames } = await open();
  expect(frames.scene.players).toEqual([0]);
  expect([0, 200].map((tick) => frames.statusAt(tick).seats)).toEqual(
    [0, 1].map((weapon) => [{ weapon, isBot: false }]),
  );
});

test("a version 2 replay opens with its seats, rounds and marks", async () => {
  const { frames, isIntact } = await readReplay(read("replay-2.replay"), "replay-2.replay");
  expect(isIntact).toBe(true);
  expect(frames.scene).toMatchObject({ players: [0, 1], player: 1, tanks: [{ name: "Ada" }, { name: "<b>Bo</b>" }] });
  expect(frames.statusAt(frames.ticks)).toMatchObject({
    seats: [{ isBot: false }, { isBot: true }],
    mission: { outcome: "won", duel: { wins: [0, 2], roundWinner: 1 } },
  });
  expect(frames.events[0].event).toEqual({ kind: "mark", tank: 1, x: 4, z: 5 });
});

test("a version 1 entry of the kept replays opens whole", () => {
  const entry = {
    ...JSON.parse(read("replay-entry-1.json").toString()),
    file: new Uint8Array(read("replay-1.replay")),
  };
  expect(entrySchema.parse(entry)).toEqual(entry);
});
