import { expect, test } from "vitest";
import { scenarioSchema } from "../scenario/schema.ts";
import { PathWriter, unpackPaths } from "./paths.ts";
import { recordRun } from "./record-run.ts";

const player = { team: "blue", position: [0, -50], player: {} };
const enemies = (wave) =>
  Array.from({ length: 200 }, (_, tank) => ({ team: "red", position: [10 * tank - 1000, 0], wave }));
const mission = (tanks) =>
  scenarioSchema.parse({ version: 1, duration: 1000, mission: {}, world: { terrain: { size: 4000 } }, tanks });

test("a mission is held to the limit by its first wave", () => {
  expect(() => recordRun(mission([player, ...enemies(1)]))).toThrow("201 tanks for 1000 s is too much");
  expect(() => recordRun(mission([player, enemies(1)[0], ...enemies(2).slice(1)]))).not.toThrow();
});

test("paths that overlap in time, and end between samples, come back apart and whole", () => {
  const writer = new PathWriter({ x: 2 });
  const spans = [
    [0, 20_000],
    [3, 3],
    [5, 12],
  ];
  for (let tick = 0; tick <= 20_000; tick++)
    for (const [id, [from, to]] of spans.entries())
      if (tick >= from && tick <= to) writer.see(id, tick, () => ({ x: id - tick / 4 }));
  const paths = unpackPaths(writer.pack(), { x: 2 });
  expect(paths.map((path) => [path.from, path.to, path.at(path.from, "x"), path.at(path.to, "x")])).toEqual(
    spans.map(([from, to], id) => [from, to, id - from / 4, id - to / 4]),
  );
});
