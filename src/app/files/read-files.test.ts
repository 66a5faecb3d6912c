import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { kindOfFile } from "./kind.ts";
import { readGivenFiles } from "./read-files.ts";

const released = (name) => readFileSync(`src/app/released/${name}`);
const [SCENARIO, PREDICTOR, DRIVER] = ["scenario-1.json", "predictor-1.js", "driver-1.js"].map(released);
const PLAIN_REPLAY = gunzipSync(released("replay-1.replay"));
const REPLAY = gzipSync(PLAIN_REPLAY);
const TABLE = "t,x,y,z\n0,1,0,2\n1,2,0,3\n2,3,0,4\n";
const NMEA = "$GPGGA,120000,5130.00,N,00007.00,W,1,08,0.9,35.0,M,47.0,M,,\n".repeat(3);
const PICTURE = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

test.each([
  ["win.replay", REPLAY, "replay"],
  ["win", REPLAY, "replay"],
  ["win.gz", REPLAY, "replay"],
  ["win.json", PLAIN_REPLAY, "replay"],
  ["win.txt", PLAIN_REPLAY, "replay"],
  ["cut.replay", REPLAY.subarray(0, 12), "replay"],
  ["empty.replay", "", "replay"],
  ["laps.csv", TABLE, "recording"],
  ["laps", TABLE, "recording"],
  ["laps.xyz", Buffer.from(`\uFEFF${TABLE}`, "utf16le"), "recording"],
  ["drive.nmea", NMEA, "recording"],
  ["log.json", JSON.stringify([0, 1].map((t) => ({ t, x: t, y: 2 }))), "recording"],
  ["log", `{"t":0,"x":1,"y":2}\n{"t":1,"x":2,"y":2}`, "recording"],
  ["scene.json", SCENARIO, "scenario"],
  ["scene.txt", `// mine\n${SCENARIO}`, "scenario"],
  ["scene", SCENARIO, "scenario"],
  ["scene.replay", SCENARIO, "scenario"],
  ["broken.json", "{ version: ", "scenario"],
  ["mine.ts", PREDICTOR, "code"],
  ["mine.js.txt", PREDICTOR, "code"],
  ["laps.csv.gz", gzipSync(TABLE), undefined],
  ["shot.png", PICTURE, undefined],
  ["notes.md", "# Notes\n\nLap 1, and then lap 2.\nNothing more.\n", undefined],
])("%s is known by what is in it", async (name, content, kind) => {
  expect(await kindOfFile(new File([content], name))).toBe(kind);
});

test("what the user was asked for settles only a file that could be anything", async () => {
  expect(await kindOfFile(new File(['{ "wo": [1] }'], "odd.json"), "recording")).toBe("recording");
  expect(await kindOfFile(new File([SCENARIO], "scene.json"), "recording")).toBe("scenario");
});

const read = (files) => readGivenFiles(Object.entries(files).map(([name, content]) => new File([content], name)));

test("each of several files is opened or named", async () => {
  const { recordings, code, scenario, replay, refusals } = await read({
    ...{ "a.csv": TABLE, "b.nmea": NMEA, "bad.json": "{}", "one.json": SCENARIO, "two.json": SCENARIO },
    ...{ "p.js": PREDICTOR, "d.js": DRIVER, "q.js": PREDICTOR, "shot.png": PICTURE, "c.csv.gz": gzipSync(TABLE) },
    win: REPLAY,
  });
  expect(recordings.map(({ name }) => name)).toEqual(["a.csv", "b.nmea"]);
  expect(code).toEqual({ predictor: String(PREDICTOR), driver: String(DRIVER) });
  expect(scenario.name).toBe(JSON.parse(SCENARIO).name);
  expect(replay).toBeUndefined();
  expect(refusals).toEqual([
    expect.stringMatching(/^bad.json.*version is missing/),
    "two.json: only one scenario can be open at a time",
    "q.js: only one predictor can be open at a time",
    "shot.png: this is not a scenario, a replay, a recording or code",
    "c.csv.gz: it is zipped. Unzip it first",
    "win: a replay takes the whole screen. Open it on its own",
  ]);
});

test("of two replays the first is watched, and the second is named", async () => {
  const { replay, refusals } = await read({ first: REPLAY, second: REPLAY });
  expect(replay.name).toBe("first");
  expect(refusals).toEqual([expect.stringMatching(/^second: /)]);
});
