import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isRecording, RECORDING_HEAD } from "./is-recording.ts";
import { PLAIN, read, WALK } from "./testing/walk.ts";

const POINTS = WALK.map(({ t, e, n }) => ({ t, x: e, y: n }));
const ROWS = POINTS.map(Object.values);
const SCENARIO = { version: 1, tanks: [{ position: [0, 0], driver: { kind: "recording", samples: ROWS } }] };

test.each([
  ["a.CSV", PLAIN, true],
  ["a.txt", `// by hand\n${PLAIN}`, true],
  ["a.gpx", "<gpx>", true],
  ["a.nmea", "$GPGGA", true],
  ["a.ndjson", '{"wann":1}', true],
  ["a.json", POINTS, true],
  ["a.json", ROWS, true],
  ["a.json", { version: 1, name: "run", samples: ROWS }, true],
  ["a.json", { version: 1, tanks: [{ id: 1, path: POINTS }] }, true],
  ["a.log", POINTS.map((each) => JSON.stringify(each)).join("\n"), true],
  ["a.json", SCENARIO, false],
  ["a.txt", `// mine\n${JSON.stringify(SCENARIO)}`, false],
  ["a.json", "{ version: 1, tanks: [", false],
  ["a.json", "", false],
  ["package.json", { name: "game", scripts: { test: "vitest" } }, false],
  ["report.json", { version: 1, recordings: [read(PLAIN).reading] }, false],
  ["a.png", PLAIN, false],
])("%s is told by its name and its first bytes (%#)", (name, content, expected) => {
  expect(isRecording(name, Buffer.from(typeof content === "string" ? content : JSON.stringify(content)))).toBe(
    expected,
  );
});

test("no preset or mission is taken for a recording", () => {
  const files = ["assets/scenarios", "assets/missions"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(".json") ? `${folder}/${name}` : [])),
  );
  expect(files.length).toBeGreaterThan(10);
  expect(files.filter((file) => isRecording(file, readFileSync(file).subarray(0, RECORDING_HEAD)))).toEqual([]);
});
